"""The starter lake: reference tables, built on first run from the packages that maintain them."""

from collections.abc import Callable, Iterable

from ..table.found import FoundTable

SOURCE = "starter lake"
_PACKAGES = ("airportsdata", "babel", "periodictable", "pycountry")
# Raise this when a table below changes.
_EDITION = 1

_Rows = Iterable[Iterable[object]]


def stamp() -> str:
    from importlib.metadata import version  # It would slow the commands of a lake without these tables.

    return " ".join([str(_EDITION), *map(version, _PACKAGES)])


def tables() -> list[FoundTable]:
    return [
        FoundTable(name, caption, headers.split("|"), [["" if c is None else str(c) for c in row] for row in rows()])
        for name, (caption, headers, rows) in _TABLES.items()
    ]


# The packages are imported where they are used, because only the first run needs them.
def _country_names() -> dict[str, str]:
    from babel import Locale

    return dict(Locale("en").territories)


def _countries() -> _Rows:
    import pycountry
    from babel.numbers import get_currency_name, get_territory_currencies

    names = _country_names()
    for country in pycountry.countries:
        currencies = get_territory_currencies(country.alpha_2)
        # Where several are legal tender, no single one is the answer.
        money = (currencies[0], get_currency_name(currencies[0], locale="en")) if len(currencies) == 1 else ("", "")
        codes = country.alpha_2, country.alpha_3, country.numeric
        yield names[country.alpha_2], *codes, country.name, getattr(country, "official_name", country.name), *money


def _subdivisions() -> _Rows:
    import pycountry

    names = _country_names()
    for part in sorted(pycountry.subdivisions, key=lambda part: part.code):
        yield part.name, part.code, part.type, names[part.country_code]


def _us_states() -> _Rows:
    import pycountry

    return sorted((part.name, part.code[3:]) for part in pycountry.subdivisions if part.country_code == "US")


def _currencies() -> _Rows:
    import pycountry
    from babel.numbers import get_currency_precision, get_currency_symbol

    for money in pycountry.currencies:
        code = money.alpha_3
        yield money.name, code, money.numeric, get_currency_symbol(code, "en"), get_currency_precision(code)


def _languages() -> _Rows:
    import pycountry
    from babel import Locale

    names = Locale("en").languages
    for language in pycountry.languages:
        if code := getattr(language, "alpha_2", None):
            yield names.get(code, language.name), code, language.alpha_3


def _airports() -> _Rows:
    import airportsdata

    names = _country_names()
    for port in airportsdata.load("IATA").values():
        place = port["city"], port["subd"], names.get(port["country"])
        yield (
            port["name"],
            port["iata"],
            port["icao"],
            *place,
            round(port["elevation"]),
            port["lat"],
            port["lon"],
            port["tz"],
        )


def _elements() -> _Rows:
    import periodictable

    for element in periodictable.elements:
        if element.number:
            yield element.name.capitalize(), element.symbol, element.number, element.mass


_TABLES: dict[str, tuple[str, str, Callable[[], _Rows]]] = {
    "countries": (
        "Countries (ISO 3166-1)",
        "Country|ISO code|ISO alpha-3 code|ISO numeric code|ISO name|Official name|Currency code|Currency",
        _countries,
    ),
    "subdivisions": (
        "States, provinces and other subdivisions (ISO 3166-2)",
        "Subdivision|Subdivision code|Subdivision type|Country",
        _subdivisions,
    ),
    "us-states": ("States and territories of the United States", "State|Abbreviation", _us_states),
    "currencies": ("Currencies (ISO 4217)", "Currency|Currency code|Numeric code|Symbol|Decimals", _currencies),
    "languages": ("Languages (ISO 639)", "Language|Language code|ISO 639-3 code", _languages),
    "airports": (
        "Airports",
        "Airport|IATA code|ICAO code|City|Region|Country|Elevation ft|Latitude|Longitude|Time zone",
        _airports,
    ),
    "elements": ("Chemical elements", "Element|Symbol|Atomic number|Atomic mass", _elements),
}
