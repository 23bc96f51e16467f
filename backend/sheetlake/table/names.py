"""Match names as people type them to the names of a column. Digits never change, and a code never matches loosely."""

from collections.abc import Callable, Sequence
from enum import IntFlag, auto
from functools import cached_property
from typing import NamedTuple

import numpy as np
from rapidfuzz.distance import OSA
from rapidfuzz.process import extractOne

from .arrays import distinct_places, member, places_in_runs
from .hashed_words import equal_pairs, near_pairs, sift
from .name_words import LEGAL_FORMS, SHORTEST_WORD, is_code, is_directed, plain_lines, telling_words
from .parsed_names import ParsedNames, Prints

_ROMAN = "ivxl"
_LONG_FORMS = [form for form in LEGAL_FORMS if len(form) >= SHORTEST_WORD]
_SHORTEST_NAME, _MOST_MATCHES, _MOST_HOLDERS = 5, 3, 30
_FEW_TEXTS, _FEW_CELLS = 50, 300
# For the places of some texts and a word of each, whether that may be meant as it is typed.
_IsReal = Callable[[np.ndarray, list[str]], np.ndarray]


class Way(IntFlag):
    """What a match had to overlook."""

    ZEROS = auto()
    FORM = auto()
    ORDER = auto()
    TYPO = auto()
    # The two may well be different things: the match can be offered, but not filled.
    DOUBT = auto()


class Found(NamedTuple):
    """Parallel arrays: a place among the texts that were asked for, the row that it matches, and the Way."""

    asked: np.ndarray
    rows: np.ndarray
    ways: np.ndarray

    @property
    def is_sure(self) -> np.ndarray:
        return self.ways & Way.DOUBT.value == 0

    def take(self, places: np.ndarray) -> "Found":
        return Found(*(own[places] for own in self))


NOTHING = Found(*np.zeros((3, 0), int))


class Names:
    """The distinct cells of one column, and their rows in rising order. They are parsed when a name first needs it."""

    def __init__(self, cells: Sequence[str], rows: np.ndarray) -> None:
        self._cells, self._rows = cells, rows

    def match(self, texts: Sequence[str], is_real: _IsReal) -> Found:
        """For texts that no cell equals."""
        found = [self._by_zeros(texts)]
        if self._may_match(texts):
            typed = ParsedNames(texts)
            is_unknown = ~member(typed.words.hashes, self._vocabulary)
            unknown = typed.total(is_unknown)
            if len(known := ((unknown == 0) & (typed.prints.bags != 0)).nonzero()[0]):
                found.append(self._by_words(texts, known, typed.prints.take(known)))
                found.append(self._by_part(typed, known[~member(known, found[-1].asked)]))
            if len(words := (is_unknown & typed.words.is_alpha & (unknown[typed.words.names] == 1)).nonzero()[0]):
                found.append(self._by_typo(texts, typed, words, is_real))
        if not any(len(own.asked) for own in found):
            return NOTHING
        asked, cells, ways = _best(Found(*map(np.concatenate, zip(*found, strict=True))))
        return Found(asked, self._rows[cells], ways)

    def same_words(self, text: str) -> bool:
        """Whether a cell is this name but for word order and legal form."""
        words = telling_words(text)
        if not words or (len(self._cells) <= _FEW_CELLS and not self._spelled.issuperset(words)):
            return False
        return bool(self._by_words([text], np.zeros(1, int), ParsedNames([text]).prints).is_sure.any())

    def _may_match(self, texts: Sequence[str]) -> bool:
        """Most short columns have nothing to do with the texts, and their words tell that sooner than arrays can."""
        if len(texts) > _FEW_TEXTS:
            return True
        for words in filter(None, map(telling_words, texts)):
            if len(self._cells) > _FEW_CELLS or not (unknown := [own for own in words if own not in self._spelled]):
                return True
            if len(unknown) == 1 and extractOne(unknown[0], self._mendings, scorer=OSA.distance, score_cutoff=1):
                return True
        return False

    def _by_zeros(self, texts: Sequence[str]) -> Found:
        """One side lost its zeros. If both have some, they are different codes."""
        numbers = {n: own for n, own in enumerate(map(str.strip, texts)) if own.isdigit()}
        if not (asked := [n for n, own in numbers.items() if own.startswith("0") != self._is_padded]):
            return NOTHING
        places, cells = equal_pairs(_unpadded([numbers[n] for n in asked]), self._numbers)
        return Found(np.take(asked, places), cells, np.full(len(cells), Way.ZEROS.value))

    def _by_words(self, texts: Sequence[str], asked: np.ndarray, prints: Prints, way: int = 0) -> Found:
        places, cells = equal_pairs(prints.bags, self._held.prints.bags)
        places, cells = places[prints.bags[places] != 0], cells[prints.bags[places] != 0]
        asked, ours, theirs = asked[places], prints.take(places), self._held.prints.take(cells)
        is_reordered = ours.orders != theirs.orders
        is_doubtful = (ours.forms != 0) & (theirs.forms != 0) & (ours.forms & theirs.forms == 0)
        for n in is_reordered.nonzero()[0].tolist():
            is_doubtful[n] |= self._order_matters or (
                is_directed(texts[asked[n]]) and is_directed(self._cells[cells[n]])
            )
        ways = way | is_reordered * Way.ORDER.value
        ways |= ((ours.forms != theirs.forms) | (ways == 0)) * Way.FORM.value | is_doubtful * Way.DOUBT.value
        return Found(asked, cells, ways)

    def _by_typo(self, texts: Sequence[str], typed: ParsedNames, words: np.ndarray, is_real: _IsReal) -> Found:
        """`words` are those of letters that the column lacks, at most one in a name."""
        spelled = dict(zip(typed.words.names[words].tolist(), typed.spell(words), strict=True))
        found = self._by_words(texts, *self._mended(typed, words, list(spelled.values())), Way.TYPO.value)
        found = found.take(np.array([not is_code(self._cells[cell]) for cell in found.rows.tolist()], bool))
        is_doubtful = self._held.letters[found.rows] < _SHORTEST_NAME
        if len(asked := found.asked[~is_doubtful]):
            is_doubtful[~is_doubtful] = is_real(asked, [spelled[n] for n in asked.tolist()])
        return found._replace(ways=found.ways | is_doubtful * Way.DOUBT.value)

    def _mended(self, typed: ParsedNames, words: np.ndarray, spelled: list[str]) -> tuple[np.ndarray, Prints]:
        """Each name again, with each word in place of the unknown one that is one edit away and may give a match."""
        held = self._held.words
        likely = sift(held.slots, typed.near_slots(words))
        likely = ((likely[:, 0] | likely[:, 1]) & held.is_alpha & (held.sizes >= SHORTEST_WORD)).nonzero()[0]
        likely = likely[distinct_places(held.hashes[likely])]
        choices = [*self._held.spell(likely), *_LONG_FORMS]
        ours, theirs = near_pairs(spelled, choices)
        is_word = (theirs < len(likely)) & ~np.array([not choices[n].strip(_ROMAN) for n in theirs.tolist()], bool)
        is_form = theirs >= len(likely)
        prints = typed.with_words(words[ours[is_word]], held.hashes[likely[theirs[is_word]]])
        if is_form.any():
            forms = typed.with_forms(words[ours[is_form]], [choices[n] for n in theirs[is_form].tolist()])
            prints = Prints(*map(np.append, prints, forms))
        return typed.words.names[words[np.append(ours[is_word], ours[is_form])]], prints

    def _by_part(self, typed: ParsedNames, asked: np.ndarray) -> Found:
        """A bare Quillon may be Quillon Paper or Quillon Plastics. A name of common words alone may be anything."""
        if not len(asked):
            return NOTHING
        asked, cells = self._held.holders(typed, asked, _MOST_HOLDERS)
        return Found(asked, cells, np.full(len(cells), Way.DOUBT.value))

    @cached_property
    def _held(self) -> ParsedNames:
        return ParsedNames(self._cells)

    @cached_property
    def _spelled(self) -> set[str]:
        return set(plain_lines(self._cells).split())

    @cached_property
    def _mendings(self) -> list[str]:
        return [word for word in self._spelled if len(word) >= SHORTEST_WORD and word.isalpha()] + _LONG_FORMS

    @cached_property
    def _vocabulary(self) -> np.ndarray:
        return np.sort(self._held.words.hashes)

    @cached_property
    def _order_matters(self) -> bool:
        """Where many cells are others with their words swapped, as routes are, a swap is no slip."""
        bags, orders, _ = self._held.prints.take(self._held.prints.bags != 0)
        counts = np.unique(bags[distinct_places(orders)], return_counts=True)[1]
        return int((counts > 1).sum()) > 0.02 * len(counts)

    @cached_property
    def _is_padded(self) -> bool:
        return any(own[:1] == "0" and len(own) > 1 and own.isdigit() for own in map(str.strip, self._cells))

    @cached_property
    def _numbers(self) -> np.ndarray:
        return _unpadded(self._cells)


def _unpadded(texts: Sequence[str]) -> np.ndarray:
    """A hash of each text without its leading zeros."""
    return np.array([hash(text.strip().lstrip("0")) for text in texts]).view(np.uint64)


def _best(found: Found) -> Found:
    """Sure matches hide doubtful ones. Where several remain, all are in doubt."""
    found = found.take(np.lexsort((found.rows, found.asked)))
    found = found.take(found.is_sure | ~member(found.asked, found.asked[found.is_sure]))
    counts = np.bincount(found.asked)[found.asked]
    found = found._replace(ways=found.ways | (counts > 1) * Way.DOUBT.value)
    return found.take(places_in_runs(found.asked) < _MOST_MATCHES)
