"""Match a name as people type it to the names of a column. Digits never change, and a code never matches loosely."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from enum import IntFlag, auto
from functools import cached_property, lru_cache
from typing import NamedTuple

from rapidfuzz import process
from rapidfuzz.distance import OSA

from .keys import fold

_FILLERS = frozenset({"and", "the"})
_LEGAL_FORMS = {
    **{form: form for form in "ltd inc corp gmbh llc llp plc sarl pty".split()},
    "limited": "ltd",
    "incorporated": "inc",
    "corporation": "corp",
    "company": "co",
}
# These are legal forms only at the end of a name.
_FINAL_FORMS = frozenset("co sa ag bv nv oy srl lp".split())
_SEPARATOR = re.compile(r"""[\s&()\[\]"/;:_]+|,(?!\d)|(?<=[^\W\d])-(?=[^\W\d])| -(?= )""")
_PUNCTUATION = re.compile(r"['!?]|\.(?!\d)")
# An address or a variable's name, one word in capitals, or capitals and digits.
_CODE = re.compile(r"\S*[@_]\S*|\S+\.\S\S+|[A-Z./-]+|(?=.*\d)[A-Z\d\W]+")
# "Paris to Rome" is not "Rome to Paris".
_DIRECTED = re.compile(r" (to|from|vs?|at|-)\.? |[/>→]|^\S+-\S+$")
_ROMAN = re.compile(r"[ivxl]+")
_SHORTEST_WORD, _SHORTEST_NAME, _LONGEST_TEXT, _MOST_MATCHES = 4, 5, 200, 3


class Way(IntFlag):
    """What a match had to overlook."""

    ZEROS = auto()
    FORM = auto()
    ORDER = auto()
    TYPO = auto()
    # The two may well be different things: the match can be offered, but not filled.
    DOUBT = auto()


class Match(NamedTuple):
    row: int
    way: Way


class _Name(NamedTuple):
    words: tuple[str, ...]
    forms: frozenset[str]
    is_directed: bool

    @classmethod
    def of(cls, words: Sequence[str], is_directed: bool) -> "_Name":
        kept, forms = [], set()
        for word in words:
            if word in _LEGAL_FORMS:
                forms.add(_LEGAL_FORMS[word])
            elif word not in _FILLERS:
                kept.append(word)
        while len(kept) > 1 and kept[-1] in _FINAL_FORMS:
            forms.add(kept.pop())
        return cls(tuple(kept), frozenset(forms), is_directed)

    @property
    def bag(self) -> tuple[str, ...]:
        """Words in any order, and then those with digits in theirs."""
        if "".join(self.words).isalpha():
            return tuple(sorted(self.words))
        return (*sorted(filter(str.isalpha, self.words)), *(word for word in self.words if not word.isalpha()))


@lru_cache(maxsize=1 << 16)
def _parse(text: str) -> _Name | None:
    """None for what is no name: a code, a number, or a note."""
    if len(text) > _LONGEST_TEXT:
        return None
    folded = fold(text)
    name = _Name.of(_SEPARATOR.sub(" ", _PUNCTUATION.sub("", folded)).split(), bool(_DIRECTED.search(folded)))
    # Beside a digit, three letters are a prefix, as in "SKU 204".
    shortest = 2 if "".join(name.words).isalpha() else _SHORTEST_WORD
    is_worded = any(len(word) >= shortest and word.isalpha() for word in name.words)
    return name if is_worded and not (" " not in folded and re.search(r"[\d@]", folded)) else None


def is_name(text: str) -> bool:
    return _parse(text) is not None


class Names:
    """The cells of one column. Each index is built when a name first needs it."""

    def __init__(self, cells: Sequence[str], keys: Sequence[int]) -> None:
        self._cells = cells
        self._rows = [row for key, row in {key: row for row, key in enumerate(keys)}.items() if key]

    def match(self, text: str, is_real: Callable[[str], bool]) -> list[Match]:
        """For a text that no cell equals. `is_real` says whether an unknown word may be meant as it is typed."""
        if (digits := text.strip()).isdigit():
            found = self._by_zeros(digits)
        elif name := _parse(text):
            found = list(self._by_words(name, Way(0))) or list(self._by_typo(name, is_real)) or self._by_part(name)
        else:
            return []
        found = [match for match in found if Way.DOUBT not in match.way] or found
        if len(found) > 1:
            return [Match(row, way | Way.DOUBT) for row, way in sorted(found)[:_MOST_MATCHES]]
        return found

    def same_words(self, text: str) -> bool:
        """Whether a cell is this name but for word order and legal form."""
        name = _parse(text)
        return name is not None and any(Way.DOUBT not in way for _, way in self._by_words(name, Way(0)))

    def _by_zeros(self, digits: str) -> list[Match]:
        """One side lost its zeros. If both have some, they are different codes."""
        rows, is_padded = self._numbers
        if digits[0] == "0" and is_padded:
            return []
        return [Match(row, Way.ZEROS) for row in rows.get(digits.lstrip("0"), [])]

    def _by_words(self, name: _Name, way: Way) -> Iterator[Match]:
        for row in self._bags.get(name.bag, []):
            other, own = self._names[row], way
            if other.words != name.words:
                directed = name.is_directed and other.is_directed
                own |= Way.ORDER | Way.DOUBT if directed or self._order_matters else Way.ORDER
            if other.forms != name.forms or not own:
                clash = other.forms and name.forms and not other.forms & name.forms
                own |= Way.FORM | Way.DOUBT if clash else Way.FORM
            yield Match(row, own)

    def _by_typo(self, name: _Name, is_real: Callable[[str], bool]) -> Iterator[Match]:
        unknown = [place for place, word in enumerate(name.words) if word not in self._words]
        if len(unknown) != 1 or not (typed := name.words[unknown[0]]).isalpha():
            return
        for word in self._near(typed):
            mended = _Name.of([*name.words[: unknown[0]], word, *name.words[unknown[0] + 1 :]], name.is_directed)
            for row, way in self._by_words(mended._replace(forms=mended.forms | name.forms), Way.TYPO):
                if not _CODE.fullmatch(self._cells[row].strip()):
                    short = len("".join(self._names[row].words)) < _SHORTEST_NAME
                    yield Match(row, way | Way.DOUBT if short or is_real(typed) else way)

    def _by_part(self, name: _Name) -> list[Match]:
        """A bare Quillon may be Quillon Paper or Quillon Plastics."""
        rows = min((self._words.get(word, []) for word in name.words), key=len)
        if len(rows) > 10 * _MOST_MATCHES:
            return []
        return [Match(row, Way.DOUBT) for row in rows if set(name.words) <= set(self._names[row].words)]

    def _near(self, typed: str) -> set[str]:
        """Words one edit away. An edit leaves one end of a word as it was, so only those ends are compared."""
        sizes = range(max(len(typed) - 1, _SHORTEST_WORD), len(typed) + 2)
        words = [word for size in sizes for end in _ends(typed, size) for word in self._by_end.get(end, ())]
        return {word for word, _, _ in process.extract(typed, words, scorer=OSA.distance, score_cutoff=1, limit=None)}

    @cached_property
    def _names(self) -> dict[int, _Name]:
        return {row: name for row in self._rows if (name := _parse(self._cells[row]))}

    @cached_property
    def _bags(self) -> dict[tuple[str, ...], list[int]]:
        bags = defaultdict(list)
        for row, name in self._names.items():
            bags[name.bag].append(row)
        return bags

    @cached_property
    def _order_matters(self) -> bool:
        """Where many cells are others with their words swapped, as routes are, a swap is no slip."""
        twins = sum(len({self._names[row].words for row in rows}) > 1 for rows in self._bags.values() if len(rows) > 1)
        return twins > 0.02 * len(self._bags)

    @cached_property
    def _words(self) -> dict[str, list[int]]:
        words = defaultdict(list)
        for row, name in self._names.items():
            for word in set(name.words):
                words[word].append(row)
        return words

    @cached_property
    def _by_end(self) -> dict[tuple[int, str], list[str]]:
        by_end = defaultdict(list)
        for word in {*self._words, *_LEGAL_FORMS}:
            if len(word) >= _SHORTEST_WORD and word.isalpha() and not _ROMAN.fullmatch(word):
                for end in _ends(word, len(word)):
                    by_end[end].append(word)
        return by_end

    @cached_property
    def _numbers(self) -> tuple[dict[str, list[int]], bool]:
        """Rows by their digits without leading zeros, and whether any had such zeros."""
        rows, is_padded = defaultdict(list), False
        for row in self._rows:
            if (digits := self._cells[row].strip()).isdigit():
                rows[digits.lstrip("0")].append(row)
                is_padded |= digits[0] == "0" and len(digits) > 1
        return rows, is_padded


def _ends(word: str, size: int) -> tuple[tuple[int, str], tuple[int, str]]:
    """The two ends that a word of `size` letters is filed under. A swap cannot reach both."""
    half = (size - 1) // 2
    return (size, word[:half]), (-size, word[-half:])
