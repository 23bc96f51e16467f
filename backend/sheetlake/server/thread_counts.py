"""How many threads each worker has. The main process reads this too, and imports no Flask."""

from ..table.limits import MAX_LIMITED_AT_ONCE, MAX_PAIRINGS_AT_ONCE

OWNERS_THREADS, OTHERS_THREADS, DROPPING_THREADS = 4, 2, 32
# Whatever the others do, 32 are left for the owner.
CONNECTION_THREADS = MAX_LIMITED_AT_ONCE + MAX_PAIRINGS_AT_ONCE + DROPPING_THREADS + 32
