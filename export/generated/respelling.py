"""Names and headers as people type them."""

import re
import string
from collections.abc import Callable
from random import Random

from sheetlake.table.keys import split_camel_case

Respelling = Callable[[str, Random], str]

_QUALIFIERS = ["Current", "Our", "Main", "Item", "Payment", "Official"]
_LEGAL_FORM = re.compile(r",? (Ltd\.?|Inc\.?|GmbH|Company|Limited|Corporation|Corp\.?|LLC|plc)$")
_SHORT_FORMS = {"Company": "Co", "Ltd.": "Limited", "Inc.": "Incorporated", "Corporation": "Corp.", "Limited": "Ltd"}


def typo(text: str, rng: Random) -> str:
    """One letter of a word is dropped, doubled, added, replaced or swapped with the next."""
    words = list(re.finditer(r"\b[^\W\d_]{4,}\b", text))
    if not words or len(text) < 5:
        return text
    word = rng.choices(words, [len(own[0]) for own in words])[0]
    at, other = rng.randrange(word.start(), word.end() - 1), rng.choice(string.ascii_lowercase)
    here, after = text[at], text[at + 1]
    pair = rng.choice([here, here + after * 2, here + other + after, here + other, after + here])
    return text[:at] + pair + text[at + 2 :]


def reordered(text: str, rng: Random) -> str:
    """Ada Byron becomes "Byron, Ada" or "Byron Ada"."""
    *first, last = text.split() or [""]
    return f"{last}{rng.choice([',', ''])} {' '.join(first)}" if first and not re.search(r"\d", text) else text


def other_legal_form(text: str, rng: Random) -> str:
    text = text.replace(" & ", " and ")
    if form := _LEGAL_FORM.search(text):
        return f"{text[: form.start()]} {rng.choice(['', _SHORT_FORMS.get(form[1], '')])}".strip()
    return text


def unpadded(text: str, rng: Random) -> str:
    """A code after a spreadsheet has taken it for a number."""
    return text.lstrip("0") or text if text.isdigit() else text


def shortened(text: str, rng: Random) -> str:
    return " ".join(text.split()[:-1]) or text


def renamed(header: str, synonyms: list[str], rng: Random) -> str:
    if synonyms and rng.random() < 0.75:
        return rng.choice(synonyms)
    words = split_camel_case(header).split()
    choices = [
        words[:-1],
        words[1:],
        [rng.choice(_QUALIFIERS), *words],
        words[-1:] + words[:-1],
        split_camel_case(header).partition("(")[0].split(),
    ]
    return " ".join(rng.choice(choices)) or header
