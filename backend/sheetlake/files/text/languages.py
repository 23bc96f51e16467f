"""The words that spreadsheets write into text files in each language: errors, booleans, months and weekdays."""

import re
from collections.abc import Collection, Iterator
from functools import cache
from typing import NamedTuple

from ...table.keys import fold
from ..sheet import ERROR_TEXTS

_ERRORS = ERROR_TEXTS | frozenset(
    """
    #GETTING_DATA #UNKNOWN! #PYTHON!
    #NV #WERT! #BEZUG! #ZAHL! #ÜBERLAUF! #KALK!
    #VALEUR! #NOM? #NOMBRE! #NUL! #PROPAGATION! #EPARS!
    #N/D #¡VALOR! #¡REF! #¡DIV/0! #¿NOMBRE? #¡NUM! #¡NULO! #¡DESBORDAMIENTO!
    #VALORE! #RIF! #NOME? #NULLO! #VALOR! #NÚM! #NULO!
    #N/B #WAARDE! #VERW! #DEEL/0! #DELING.DOOR.0! #NAAM? #GETAL! #LEEG!
    #SAKNAS! #VÄRDEFEL! #REFERENS! #DIVISION/0! #NAMN? #OGILTIGT! #SKÄRNING!
    #I/T #VÆRDI! #VERDI! #REFERENCE! #NAVN?
    #PUUTTUU! #ARVO! #VIITTAUS! #JAKO/0! #NIMI? #LUKU! #TYHJÄ!
    #N/D! #ARG! #ADR! #DZIEL/0! #NAZWA? #LICZBA! #ZERO!
    #NENÍ_K_DISPOZICI #HODNOTA! #ODKAZ! #DĚLENÍ_NULOU! #NÁZEV? #ČÍSLO!
    #HIÁNYZIK #ÉRTÉK! #HIV! #ZÉRÓOSZTÓ! #NÉV? #SZÁM! #NULLA!
    #YOK #DEĞER! #BAŞV! #SAYI/0! #AD? #SAYI! #BOŞ!
    #Н/Д #ЗНАЧ! #ССЫЛКА! #ДЕЛ/0! #ИМЯ? #ЧИСЛО! #ПУСТО!
    """.split()
)
# What Excel saves for a value that it cannot show, and LibreOffice's own errors.
_OTHER_ERRORS = re.compile(r"#{6,}|(?:Err|Fehler) ?:5\d\d")
# FALSE, then TRUE.
_BOOLEANS = [
    pair.split("/")
    for pair in """
    FALSE/TRUE FALSCH/WAHR FAUX/VRAI FALSO/VERDADERO FALSO/VERDADEIRO FALSO/VERO ONWAAR/WAAR FALSKT/SANT FALSK/SAND
    USANN/SANN EPÄTOSI/TOSI FAŁSZ/PRAWDA NEPRAVDA/PRAVDA HAMIS/IGAZ YANLIŞ/DOĞRU ЛОЖЬ/ИСТИНА
    """.split()
]
# Without their opposite, these are more often words.
_ALSO_WORDS = ("SAND", "FAUX", "VERO", "PRAVDA")
# Such as the header and n/a.
_MOST_OTHER_TEXTS = 3
_LANGUAGES = "en de fr es pt it nl sv da nb fi pl cs hu tr ru".split()


class Calendar(NamedTuple):
    """One way to name the months, and the weekdays of its language: the long names, then the short ones."""

    months: list[str]
    weekdays: list[list[str]]


def is_error(text: str) -> bool:
    return text in _ERRORS or bool(_OTHER_ERRORS.fullmatch(text))


def boolean_words(distinct: Collection[str]) -> list[str] | None:
    """The words for FALSE and TRUE, if a column with these texts holds booleans."""
    if len(distinct) > 2 + _MOST_OTHER_TEXTS:
        return None
    for pair in _BOOLEANS:
        for case in (str.upper, str.lower, str.title):
            words = [case(word) for word in pair]
            if all(word in distinct for word in words):
                return words
    return next((pair for pair in _BOOLEANS if any(own in distinct and own not in _ALSO_WORDS for own in pair)), None)


def month_number(name: str) -> int | None:
    return _month_numbers("en").get(_key(name)) or _month_numbers(*_LANGUAGES).get(_key(name))


def is_weekday(name: str) -> bool:
    return any(fold(name) in _weekday_names(language) for language in _LANGUAGES)


def calendar_of(months: Collection[str], weekday: str | None) -> Calendar:
    """The one that has most of these names."""

    def known(calendar: Calendar) -> int:
        names = {_key(name) for own in (calendar.months, *calendar.weekdays) for name in own}
        return sum(_key(name) in names for name in [*months, weekday or ""])

    return max((own for language in _LANGUAGES for own in _calendars(language)), key=known)


def _key(name: str) -> str:
    return fold(name).rstrip(".")


@cache
def _weekday_names(language: str) -> set[str]:
    return {fold(name) for names in _calendars(language)[0].weekdays for name in names}


@cache
def _month_numbers(*languages: str) -> dict[str, int]:
    def names() -> Iterator[tuple[str, int]]:
        for language in languages:
            for calendar in _calendars(language):
                yield from ((_key(name), number) for number, name in enumerate(calendar.months, 1))

    # The first language wins. Excel has some short names of its own.
    return dict(reversed(list(names()))) | {"sept": 9, "mrz": 3, "mar": 3}


@cache
def _calendars(language: str) -> list[Calendar]:
    from babel import Locale

    locale, widths = Locale(language), ("wide", "abbreviated")
    weekdays = [[locale.days["format"][width][day].rstrip(".") for day in range(7)] for width in widths]
    months = [locale.months[use][width] for use in ("format", "stand-alone") for width in reversed(widths)]
    return [Calendar([own[month] for month in range(1, 13)], weekdays) for own in months]
