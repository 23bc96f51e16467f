"""Give a workbook's cells number formats, by adding to its styles."""

import copy

from .xlsx_xml import Element, child

_FIRST_CUSTOM_FORMAT = 164


class Styles:
    def __init__(self, root: Element) -> None:
        from openpyxl.styles import numbers  # Slow to import, and few commands get here.

        self.root, self._is_date = root, numbers.is_date_format
        custom = {int(own.get("numFmtId")): own.get("formatCode") for own in root.iterfind("{*}numFmts/{*}numFmt")}
        self._codes = numbers.BUILTIN_FORMATS | custom
        self._made: dict[tuple[int, str], int] = {}

    def with_format(self, style: int, number_format: str) -> int:
        """A style like the given one that has the format. One that the user chose is kept, if it suits the value."""
        styles = self.root.find("{*}cellXfs")
        chosen = self._codes.get(int(styles[style].get("numFmtId", 0)), "General")
        if chosen.lower() not in ("general", "@") and self._is_date(chosen) == self._is_date(number_format):
            return style
        if (style, number_format) not in self._made:
            made = copy.deepcopy(styles[style])
            made.attrib.update({"numFmtId": self._add_format(number_format), "applyNumberFormat": "1"})
            styles.append(made)
            styles.set("count", str(len(styles)))
            self._made[style, number_format] = len(styles) - 1
        return self._made[style, number_format]

    def _add_format(self, code: str) -> str:
        formats = self.root.find("{*}numFmts")
        if formats is None:
            formats = child(self.root, "numFmts")
            self.root.insert(0, formats)
        number = max([_FIRST_CUSTOM_FORMAT, *(int(own.get("numFmtId")) + 1 for own in self.root.iter("{*}numFmt"))])
        child(formats, "numFmt", numFmtId=str(number), formatCode=code)
        formats.set("count", str(len(formats)))
        return str(number)
