"""Show a number as an Excel number format would."""

import re
from decimal import ROUND_HALF_UP, Context, Decimal
from functools import lru_cache

_TOKEN = re.compile(r'"([^"]*)"|\\(.)|\[\$([^\]-]*)[^\]]*\]|\[[^\]]*\]|[_*].|(.)', re.DOTALL)
_DIGITS = re.compile(r"([#0?,]*[#0?])?(?:\.([#0?]*))?")
_EXACT = Context(prec=400, rounding=ROUND_HALF_UP)


def show_number(number: int | float, number_format: str | None) -> str:
    """Formats beyond digits with text around them (fractions, exponents, scaling) show the plain number."""
    plain = str(number) if isinstance(number, int) else f"{number:.15g}"
    if not number_format:
        return plain
    sections = number_format.split(";")
    own_sign = number < 0 and len(sections) > 1
    layout = _layout(sections[own_sign])
    if not layout:
        return plain
    before, whole, fraction, after, percent = layout
    size = abs(Decimal(plain)) * (100 if percent else 1)
    rounded = size.quantize(Decimal(1).scaleb(-len(fraction)), context=_EXACT)
    left, _, right = format(rounded, ",f" if "," in whole else "f").partition(".")
    right = right.rstrip("0").ljust(fraction.count("0"), "0")
    # A format may mark negatives by colour alone, which text cannot show.
    sign = "-" if number < 0 and not (own_sign and set(before + after) & set("-(")) else ""
    return f"{sign}{before}{left.zfill(whole.count('0'))}{'.' if right else ''}{right}{after}".strip()


@lru_cache(maxsize=1024)
def _layout(section: str) -> tuple[str, str, str, str, bool] | None:
    """Text before, whole digits, fraction digits, text after, and whether it is a percentage."""
    before = digits = after = ""
    percent = False
    for quoted, escaped, currency, bare in _TOKEN.findall(section):
        if bare and bare in "#0?,.":
            if after:
                return None
            digits += bare
        elif digits:
            after += quoted + escaped + currency + bare
        else:
            before += quoted + escaped + currency + bare
        percent |= bare == "%"
    match = _DIGITS.fullmatch(digits)
    return (before, match[1] or "", match[2] or "", after, percent) if digits and match else None
