"""The one way to compare two cells: they are the same when their keys are."""

import re
import unicodedata
from functools import lru_cache, reduce

import numpy as np
from xxhash import xxh3_64_intdigest

from .values import parse_date, parse_number

BLANK = 0
_MIX = np.uint64(0x9E3779B97F4A7C15)

# Only accents on Latin, Greek and Cyrillic letters: in other scripts a mark makes another letter.
_PLAIN = dict.fromkeys(range(0x300, 0x370)) | str.maketrans(
    {"ø": "o", "ł": "l", "đ": "d", "ı": "i", "’": "'", "‘": "'", "“": '"', "”": '"', "\u200b": None, "\ufeff": None}
    | dict.fromkeys("‐‒–—−", "-")
)
_NAME_PUNCTUATION = re.compile(r"""[ .,'"()\[\]:;!?_/]+|-(?=.)""")
_CODE_PUNCTUATION = re.compile(r"""['"]|(?<=[^\W\d])[.,]|[.,](?!\d)""")
_CODE_SEPARATOR = re.compile(r"[ _]+|(?<=[^\W\d])-(?=\w)|(?<=\d)-(?=[^\W\d])")
_DIGIT = re.compile(r"\d")
_WORD = re.compile(r"[^\W\d_]+|\d+")
_CAMEL = re.compile(r"(?<=[a-z])(?=[A-Z])")
_SHAPES = ((re.compile(r"[^\W\d_]+(?: [^\W\d_]+)*"), "a"), (re.compile(r"\d{4}"), "y"), (re.compile(r"\d+"), "9"))


def fold(text: str) -> str:
    """The text without case, accents or extra spaces."""
    if text.isascii():
        return " ".join(text.lower().split())
    return " ".join(unicodedata.normalize("NFKD", text).casefold().translate(_PLAIN).split())


def canonical(text: str) -> str:
    """Numbers and dates compare by value, and names without punctuation. A code keeps every digit in its place."""
    folded = fold(text)
    if not _DIGIT.search(folded):
        return _NAME_PUNCTUATION.sub("", folded) or folded
    if (number := parse_number(folded)) is not None:
        return f"\0{number + 0.0:.15g}"
    if moment := parse_date(text.strip()):
        return f"\0{moment}"
    return _CODE_SEPARATOR.sub(" ", _CODE_PUNCTUATION.sub("", folded))


@lru_cache(maxsize=1 << 16)
def cell_key(text: str) -> int:
    """A 64-bit hash of the canonical text, or BLANK."""
    spelling = canonical(text)
    return hash_text(spelling) if spelling else BLANK


def hash_text(text: str) -> int:
    return xxh3_64_intdigest(text.encode("utf-8", "replace"))


def pair_keys(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    """One key for two cells, in that order."""
    return first * _MIX + second


def salted(numbers: np.ndarray, keys: np.ndarray) -> np.ndarray:
    """Keys that are equal only under the same number, so that many sets of them can be sorted as one."""
    return pair_keys(numbers.astype(np.uint64), keys)


def joint_keys(keys: np.ndarray) -> np.ndarray:
    """One key for each row of several key columns."""
    return reduce(pair_keys, keys.T)


def words(text: str) -> list[str]:
    return _WORD.findall(fold(text))


def split_camel_case(header: str) -> str:
    return _CAMEL.sub(" ", header).replace("_", " ")


@lru_cache(maxsize=1 << 15)
def shape(text: str) -> str:
    """What kind of thing a text looks like: "3 May 2024" gives "9 a y"."""
    pattern = text.strip()[:40]
    for run, mark in _SHAPES:
        pattern = run.sub(mark, pattern)
    return pattern


TOTAL_KEYS = frozenset(map(cell_key, ["Total", "Totals", "Grand total", "Subtotal"]))
# What people and hosts put in a cell that has no value yet, sorted. It is no example of anything.
PLACEHOLDERS = np.array(sorted(map(cell_key, ["0", "-", "?", "n/a", "#N/A", "tbd", "tbc", "unknown"])), np.uint64)
