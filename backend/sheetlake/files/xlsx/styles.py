"""The styles of a workbook's cells. A cell gets a number format by a style that is added."""

import copy

from lxml import etree

from .xml import Element, child

_FIRST_CUSTOM_FORMAT = 164
# These show a date as the reader's own region writes it, in East Asia and Thailand.
_REGIONAL_DATES = dict.fromkeys([*range(27, 32), 36, *range(50, 59), *range(71, 75), 81], "yyyy-mm-dd")
_PLAIN = (
    '<styleSheet xmlns="{}"><fonts count="1"><font><sz val="11"/><name val="Calibri"/></font></fonts>'
    '<fills count="2"><fill><patternFill patternType="none"/></fill><fill><patternFill patternType="gray125"/></fill>'
    '</fills><borders count="1"><border/></borders>'
    '<cellStyleXfs count="1"><xf numFmtId="0" fontId="0" fillId="0" borderId="0"/></cellStyleXfs>'
    '<cellXfs count="1"><xf numFmtId="0" fontId="0" fillId="0" borderId="0" xfId="0"/></cellXfs>'
    '<cellStyles count="1"><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles></styleSheet>'
)


def plain_styles(book: Element) -> Element:
    """For a workbook that has none."""
    return etree.fromstring(_PLAIN.format(etree.QName(book).namespace))


class Styles:
    """A style is known by its number, which is a cell's `s`."""

    def __init__(self, root: Element) -> None:
        if root.find("{*}cellXfs/{*}xf") is None:
            root = plain_styles(root)
        self.root, self.is_changed = root, False
        self._custom = {
            int(own.get("numFmtId")): own.get("formatCode") for own in root.iterfind("{*}numFmts/{*}numFmt")
        }
        self._formats: dict[int, str | None] = {}
        self._styles = root.findall("{*}cellXfs/{*}xf")
        self._made: dict[tuple[int, str | None], int] = {}

    def format(self, style: int) -> str | None:
        """None for General, which is also how Excel shows a format that it does not know."""
        if style not in self._formats:
            number = int(self._style(style).get("numFmtId", 0))
            code = self._code(number) or _REGIONAL_DATES.get(number, "")
            self._formats[style] = None if code.lower() in ("general", "") else code
        return self._formats[style]

    def bold(self) -> set[int]:
        fonts = {str(font) for font, own in enumerate(self.root.iterfind("{*}fonts/{*}font")) if _is_bold(own)}
        return {style for style, own in enumerate(self._styles) if own.get("fontId") in fonts}

    def is_locked(self, style: int) -> bool:
        return all(own.get("locked") not in ("0", "false") for own in self._style(style).iterfind("{*}protection"))

    def with_format(self, style: int, code: str | None) -> int:
        """A style like the given one that has this format."""
        if code == self.format(style):
            return style
        if (style, code) not in self._made:
            made, styles = copy.deepcopy(self._style(style)), self.root.find("{*}cellXfs")
            made.attrib.update({"numFmtId": str(self._number(code) if code else 0), "applyNumberFormat": "1"})
            styles.append(made)
            self._made[style, code], self.is_changed = len(self._styles), True
            self._formats[len(self._styles)] = code
            self._styles.append(made)
            styles.set("count", str(len(self._styles)))
        return self._made[style, code]

    def _style(self, style: int) -> Element:
        return self._styles[style if style < len(self._styles) else 0]

    def _code(self, number: int) -> str | None:
        if not number or number in self._custom:
            return self._custom.get(number)
        from openpyxl.styles.numbers import BUILTIN_FORMATS  # Slow to import, and a plain workbook never gets here.

        return BUILTIN_FORMATS.get(number)

    def _number(self, code: str) -> int:
        used = (int(own.get("numFmtId", 0)) for own in self._styles)
        if known := next((number for number in used if self._code(number) == code), None):
            return known
        formats = self.root.find("{*}numFmts")
        if formats is None:
            self.root.insert(0, formats := child(self.root, "numFmts"))
        number = max([_FIRST_CUSTOM_FORMAT, *(int(own.get("numFmtId")) + 1 for own in self.root.iter("{*}numFmt"))])
        child(formats, "numFmt", numFmtId=str(number), formatCode=code)
        formats.set("count", str(len(formats)))
        self._custom[number] = code
        return number


def _is_bold(font: Element) -> bool:
    return any(own.get("val") not in ("0", "false") for own in font.iterfind("{*}b"))
