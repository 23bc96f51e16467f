"""Many names at once, as arrays."""

from collections.abc import Sequence
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np

from .arrays import distinct_places, expand_ranges, member
from .hashed_words import HashedWords, equal_pairs, sift
from .keys import pair_keys
from .name_words import FORMS, SHORTEST_ALONE, SHORTEST_WORD, SMALL_WORDS, is_identifier, plain_lines, telling_places

# The arrays of this many names fit in a processor's cache.
_BLOCK = 2048
_FORM_BITS = {form: 1 << bit for bit, form in enumerate(dict.fromkeys(FORMS.values()))}
_SMALL_HASHES = HashedWords(" ".join(SMALL_WORDS)).hashes()
# A word of each kind that `telling_places` tells apart. Kind 0 ends a name.
_KINDS = ("", "0", "a", "a" * SHORTEST_ALONE, "a" * SHORTEST_WORD, *SMALL_WORDS)
# A random odd factor for each place that a word can have in a name.
_WEIGHTS = HashedWords(" ".join(map(str, range(1024)))).hashes() | np.uint64(1)


class Prints(NamedTuple):
    """For each name: a hash of its words in any order, one of them in their order, and a bit for each legal form.

    Words with digits keep their order among themselves in both. The hashes of what is no name are 0.
    """

    bags: np.ndarray
    orders: np.ndarray
    forms: np.ndarray

    def take(self, names: np.ndarray) -> "Prints":
        return Prints(*(own[names] for own in self))


class Words(NamedTuple):
    """The telling words of all the names. `places` count from 1 within a name, and `starts` within the whole text.

    A word has two `slots`, by which a name with a typo in it finds it.
    """

    names: np.ndarray
    places: np.ndarray
    hashes: np.ndarray
    starts: np.ndarray
    sizes: np.ndarray
    is_alpha: np.ndarray
    slots: np.ndarray


class ParsedNames:
    def __init__(self, texts: Sequence[str]) -> None:
        lines, prints, words, offset = [], [], [], 0
        for first in range(0, max(len(texts), 1), _BLOCK):
            block = texts[first : first + _BLOCK]
            lines.append(plain_lines(block))
            own_prints, own = _parse(block, lines[-1])
            prints.append(own_prints)
            words.append(own._replace(names=own.names + first, starts=own.starts + offset))
            offset += len(lines[-1]) + 1
        self._text = "\n".join(lines)
        self.prints = Prints(*map(np.concatenate, zip(*prints, strict=True)))
        self.words = Words(*map(np.concatenate, zip(*words, strict=True)))

    @cached_property
    def letters(self) -> np.ndarray:
        """How many each name has."""
        return self.total(self.words.sizes).astype(np.int16)

    def total(self, weights: np.ndarray) -> np.ndarray:
        """For each name, the sum over its words."""
        return np.bincount(self.words.names, weights, len(self.prints.bags))

    def spell(self, words: np.ndarray) -> list[str]:
        starts = self.words.starts[words]
        stops, text = starts + self.words.sizes[words], self._text
        return [text[start:stop] for start, stop in zip(starts.tolist(), stops.tolist(), strict=True)]

    def near_slots(self, words: np.ndarray) -> np.ndarray:
        """Every name that differs only by one edit in one of these words of letters has one of these `slots`."""
        hashed, own = HashedWords(" ".join(self.spell(words))), np.arange(len(words)).repeat(3)
        ends = hashed.ends(own, (hashed.sizes[:, None] + [-1, 0, 1]).ravel().clip(1))
        return _slots(self.prints.bags[self.words.names[words[own]]], self.words.hashes[words[own]], ends)

    def with_words(self, words: np.ndarray, hashes: np.ndarray) -> Prints:
        """Of the names of these words of letters, each with another such word in its place."""
        (bags, orders, forms), change = self.prints.take(self.words.names[words]), hashes - self.words.hashes[words]
        return Prints(bags + change * _WEIGHTS[0], orders + change * _WEIGHTS[self.words.places[words]], forms)

    def with_forms(self, words: np.ndarray, forms: list[str]) -> Prints:
        """Of the names of these words, each with a legal form in its place."""
        names, texts = self.words.names[words], []
        for word, form, first, stop in zip(
            words, forms, *self.words.names.searchsorted([names, names + 1]), strict=True
        ):
            texts.append(" ".join([*self.spell(np.r_[first:word, word + 1 : stop]), form]))
        bags, orders, own = ParsedNames(texts).prints
        return Prints(bags, orders, own | self.prints.forms[names])

    def holders(self, typed: "ParsedNames", asked: np.ndarray, most: int) -> tuple[np.ndarray, np.ndarray]:
        """Pairs of an asked name and one here that has all its words, if at most `most` have its rarest."""
        is_asked = member(typed.words.names, asked)
        names, hashes = typed.words.names[is_asked], typed.words.hashes[is_asked]
        own = sift(self.words.hashes, hashes).nonzero()[0]
        held = pair_keys(self.words.hashes[own], self.words.names[own].astype(np.uint64))
        own = own[distinct_places(held)]
        own = own[self.words.hashes[own].argsort()]
        starts = self.words.hashes[own].searchsorted(hashes)
        counts = self.words.hashes[own].searchsorted(hashes, "right") - starts
        firsts, sizes = names.searchsorted(asked), np.bincount(names)[asked]
        rarest = np.lexsort((counts, names))[firsts]
        taken = counts[rarest] * (counts[rarest] <= most)
        pairs, others = np.arange(len(asked)).repeat(taken), self.words.names[own[expand_ranges(starts[rarest], taken)]]
        # Each pair is checked on every word of its asked name.
        checked = np.arange(len(pairs)).repeat(sizes[pairs])
        wanted = pair_keys(hashes[expand_ranges(firsts[pairs], sizes[pairs])], others[checked].astype(np.uint64))
        is_whole = np.bincount(checked, ~member(wanted, np.sort(held)), len(pairs)) == 0
        return asked[pairs[is_whole]], others[is_whole]


def _parse(texts: Sequence[str], lines: str) -> tuple[Prints, Words]:
    hashed = HashedWords(lines)
    hashes, is_alpha = hashed.hashes(), _is_alpha(hashed)
    # The place of each word's kind in _KINDS.
    kinds = 1 + is_alpha * (1 + (hashed.sizes >= SHORTEST_ALONE) + (hashed.sizes >= SHORTEST_WORD))
    words, small = equal_pairs(hashes, _SMALL_HASHES)
    kinds[words] = _KINDS.index(SMALL_WORDS[0]) + small
    stops = hashed.starts.searchsorted((hashed.codes == ord("\n")).nonzero()[0])
    names = np.bincount(stops, minlength=len(kinds) + 1).cumsum()[:-1]
    shapes = np.zeros(len(kinds) + len(stops), np.uint8)
    shapes[np.arange(len(kinds)) + names] = kinds
    places, ranks, forms = (
        np.frombuffer(b"".join(map(_roles, shapes.tobytes().split(b"\0"))), np.int32).reshape(-1, 3).T
    )
    is_name = np.ones(len(stops), bool)
    is_name[[name for name in names[ranks == 1].tolist() if is_identifier(texts[name])]] = False
    kept = ((places > 0) & is_name[names]).nonzero()[0]
    names, places, hashes, sizes = names[kept], places[kept], hashes[kept], hashed.sizes[kept]

    prints = Prints(*(np.zeros(len(stops), kind) for kind in (np.uint64, np.uint64, np.int32)))
    np.add.at(prints.bags, names, hashes * _WEIGHTS.take(ranks[kept]))
    np.add.at(prints.orders, names, hashes * _WEIGHTS.take(places))
    prints.forms[names] = forms[kept]
    slots = _slots(prints.bags[names], hashes, hashed.ends(kept, sizes))
    starts, sizes = hashed.starts[kept].astype(np.uint32), sizes.astype(np.uint16)
    return prints, Words(names.astype(np.int32), places.astype(np.uint16), hashes, starts, sizes, is_alpha[kept], slots)


def _is_alpha(hashed: HashedWords) -> np.ndarray:
    unusual = ((hashed.codes - np.uint32(ord("a")) >= 26) & hashed.in_word).nonzero()[0]
    others = unusual[~np.strings.isalpha(hashed.codes[unusual].view("U1"))]
    is_alpha = np.ones(len(hashed.starts), bool)
    is_alpha[hashed.stops.searchsorted(others)] = False
    return is_alpha


@lru_cache(maxsize=1 << 12)
def _roles(shape: bytes) -> bytes:
    """Names whose words are of the same kinds are read alike, so the rules run once for all of them.

    A telling word gets its place among those, its place among those with digits, and the name's legal forms.
    """
    words = [_KINDS[kind] for kind in shape]
    telling, roles, rank = telling_places(words), np.zeros((len(words), 3), np.int32), 0
    forms = sum({_FORM_BITS[FORMS[word]] for n, word in enumerate(words) if word in FORMS and n not in telling})
    for place, n in enumerate(telling, 1):
        rank += not words[n].isalpha()
        roles[n] = place, 0 if words[n].isalpha() else rank, forms
    return roles.tobytes()


def _slots(bags: np.ndarray, hashes: np.ndarray, ends: np.ndarray) -> np.ndarray:
    """For each end of each word, a short hash of that end and the name's other words."""
    return ((bags - hashes * _WEIGHTS[0] + ends) * _WEIGHTS[1] >> np.uint64(32)).astype(np.uint32).T
