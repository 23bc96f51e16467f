"""What counts as a name, and which of its words tell it from others."""

import re
from collections.abc import Sequence
from functools import lru_cache

from .keys import fold

LEGAL_FORMS = {
    **{form: form for form in "ltd inc corp gmbh llc llp plc sarl pty".split()},
    "limited": "ltd",
    "incorporated": "inc",
    "corporation": "corp",
    "company": "co",
}
# These are legal forms only at the end of a name.
_FINAL_FORMS = {form: form for form in "co sa ag bv nv oy srl lp".split()}
_FILLERS = ("and", "the")
_NEVER_TELLING = frozenset({*LEGAL_FORMS, *_FILLERS})
FORMS = LEGAL_FORMS | _FINAL_FORMS
SMALL_WORDS = (*FORMS, *_FILLERS)
# Beside a digit, three letters are a prefix, as in "SKU 204".
SHORTEST_ALONE, SHORTEST_WORD = 2, 4
_LONGEST_TEXT = 200

# Each of these starts with one plain character, which `re` finds many times faster than a choice or a repeat.
_NOT_ASCII = re.compile(r"([^\0-\x7f][^\0-\x7f]*)")
_DOT, _COMMA, _HYPHEN = re.compile(r"\.(?!\d)"), re.compile(r",(?!\d)"), re.compile(r"-(?<=[^\W\d]-)(?=[^\W\d])")
_SEPARATORS = b'&()[]"/;:_\t\v\f\r\x1c\x1d\x1e\x1f'
_TO_SPACES = bytes.maketrans(_SEPARATORS, b" " * len(_SEPARATORS))
_DIGIT_OR_AT = re.compile(r"[\d@]")
# An address or a variable's name, one word in capitals, or capitals and digits.
_CODE = re.compile(r"\S*[@_]\S*|\S+\.\S\S+|[A-Z./-]+|(?=.*\d)[A-Z\d\W]+")
_DIRECTED = re.compile(r" (to|from|vs?|at|-)\.? |[/>→]|^\S+-\S+$")


def plain_lines(texts: Sequence[str]) -> str:
    """A line for each text, with its folded words between spaces. That of a long note is empty."""
    text = "\n".join([own.replace("\n", " ") if len(own) <= _LONGEST_TEXT else "" for own in texts])
    if not text.isascii():
        parts = _NOT_ASCII.split(text)
        parts[1::2] = map(_fold_run, parts[1::2])
        text = "".join(parts)
    text = _DOT.sub("", text).replace("'", "").replace("!", "").replace("?", "")
    text = _HYPHEN.sub(" ", _COMMA.sub(" ", text))
    return text.encode("utf-8", "surrogatepass").lower().translate(_TO_SPACES).decode("utf-8", "surrogatepass")


def telling_places(words: Sequence[str]) -> list[int]:
    """Of the words that are neither fillers nor legal forms. Empty if they make no name."""
    places = [place for place, word in enumerate(words) if word not in _NEVER_TELLING]
    while len(places) > 1 and words[places[-1]] in _FINAL_FORMS:
        places.pop()
    lengths = [len(words[place]) for place in places if words[place].isalpha()]
    shortest = SHORTEST_ALONE if len(lengths) == len(places) else SHORTEST_WORD
    return places if lengths and max(lengths) >= shortest else []


@lru_cache(maxsize=1 << 14)
def telling_words(text: str) -> tuple[str, ...]:
    """Empty for what is no name: a code, a number, or a note."""
    if is_identifier(text):
        return ()
    words = plain_lines([text]).split()
    return tuple([words[place] for place in telling_places(words)])


def is_identifier(text: str) -> bool:
    """Such as "stock/204", which never matches loosely."""
    folded = fold(text)
    return " " not in folded and bool(_DIGIT_OR_AT.search(folded))


def is_code(text: str) -> bool:
    """Such as "EURUSD", which never matches with a typo."""
    return bool(_CODE.fullmatch(text.strip()))


def is_directed(text: str) -> bool:
    """Paris to Rome is not Rome to Paris."""
    return bool(_DIRECTED.search(fold(text)))


@lru_cache(maxsize=1 << 12)
def _fold_run(characters: str) -> str:
    """The letters around it keep a space at either end."""
    return fold(f"a{characters}a")[1:-1]
