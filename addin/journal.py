"""The last thing that was written into each spreadsheet, kept so that a later command can undo it."""

import msgspec

from sheetlake.errors import HostError
from sheetlake.lake.undo import undo_file
from sheetlake.settings import Settings, write_private

from .writing import Change, Host, Outcome, apply


class Journal:
    def __init__(self, settings: Settings, source: str) -> None:
        self._path = undo_file(settings.private_home(), source)

    def apply(self, host: Host, change: Change) -> Outcome:
        """Writing nothing leaves the step before it to be undone."""
        self._path.parent.mkdir(mode=0o700, exist_ok=True)
        return apply(host, change, lambda undo: write_private(self._path, msgspec.json.encode(undo)))

    def last(self) -> Change:
        """What `undo` would do."""
        if not self._path.exists():
            raise HostError("sheetlake has written nothing here that it could undo.")
        return msgspec.json.decode(self._path.read_bytes(), type=Change)

    def undo(self, host: Host) -> Outcome:
        """A cell that has been changed since, or whose row has, is left as it is."""
        outcome = apply(host, self.last())
        self._path.unlink()
        return outcome
