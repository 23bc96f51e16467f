"""The XML inside a workbook."""

import io
import posixpath
import zipfile
from collections.abc import Callable, Iterator
from functools import cache, cached_property
from typing import Any

from lxml import etree

from ...table.a1 import Area
from ..sheet import Declared

# lxml's stubs do not cover wildcard namespaces or optional results well.
Element = Any

_PARSER = etree.XMLParser(resolve_entities=False, huge_tree=True)
_EMPTIED_KEPT = 256


class Package(zipfile.ZipFile):
    """The parts of an xlsx or xlsm file."""

    def __init__(self, data: bytes) -> None:
        super().__init__(io.BytesIO(data))
        # The names of parts ignore case, and some programs write them as Windows paths.
        self._names = {name.replace("\\", "/").lower(): name for name in self.namelist()}
        self._known_links: dict[str, list[tuple[Element, str]]] = {}

    def parse(self, part: str) -> Element:
        return etree.fromstring(self.read(part), _PARSER)

    def stream(self, part: str, *names: str) -> Iterator[Element]:
        """The elements with these names. Each is forgotten once the next is asked for."""
        with self.open(part) as xml:
            events = etree.iterparse(xml, tag=[f"{{*}}{name}" for name in names], resolve_entities=False)
            for number, (_, element) in enumerate(events, 1):
                yield element
                element.clear()
                if not number % _EMPTIED_KEPT:
                    parent = element.getparent()
                    del parent[: parent.index(element)]

    def has_sheet(self, name: str) -> bool:
        return self._sheet_parts.get(name) in self.NameToInfo

    def parts_of_type(self, part: str, kind: str) -> list[str]:
        links = self._links(part)
        return [target for link, target in links if link.get("Type").endswith(f"/{kind}") and target in self.NameToInfo]

    def sheet_part(self, name: str) -> str:
        return self._sheet_parts[name]

    def table_parts(self, sheet: str) -> list[str]:
        return self.parts_of_type(self.sheet_part(sheet), "table")

    def tables(self, sheet: str) -> list[Declared]:
        return [declared(self.parse(part)) for part in self.table_parts(sheet)]

    def related(self, part: str, wanted: Callable[[Element], bool]) -> str:
        return next(target for link, target in self._links(part) if wanted(link))

    def related_by_type(self, part: str, kind: str) -> str:
        return self.related(part, lambda link: link.get("Type").endswith(f"/{kind}"))

    def _links(self, part: str) -> list[tuple[Element, str]]:
        folder, name = posixpath.split(part.replace("\\", "/"))
        path = self._stored_name(folder, f"_rels/{name}.rels")
        if path not in self._known_links:
            links = self.parse(path).iterfind("{*}Relationship") if path in self.NameToInfo else []
            self._known_links[path] = [(link, self._stored_name(folder, link.get("Target"))) for link in links]
        return self._known_links[path]

    def _stored_name(self, folder: str, target: str) -> str:
        path = posixpath.normpath(posixpath.join(folder, target)).lstrip("/")
        return self._names.get(path.lower(), path)

    @cached_property
    def _sheet_parts(self) -> dict[str, str]:
        book = self.related_by_type("", "officeDocument")
        parts = {link.get("Id"): target for link, target in self._links(book)}
        sheets = self.parse(book).iterfind("{*}sheets/{*}sheet")
        return {
            own.get("name"): parts[id_] for own in sheets for name, id_ in own.items() if name.endswith("}id") and id_
        }


def declared(table: Element) -> Declared:
    has_header, has_totals = table.get("headerRowCount") != "0", table.get("totalsRowCount", "0") != "0"
    return Declared(Area.parse(table.get("ref")), has_header, has_totals)


def column_of(cell_name: str) -> int:
    return _column(cell_name.rstrip("0123456789"))


@cache
def _column(letters: str) -> int:
    return Area.parse(f"{letters}1").left


def tag_beside(element: Element, name: str) -> str:
    """The tag with this name in the element's namespace."""
    tag = element.tag
    return tag[: tag.find("}") + 1] + name


def child(parent: Element, name: str, **attributes: str) -> Element:
    """Append an element in its parent's namespace."""
    return etree.SubElement(parent, tag_beside(parent, name), attributes)
