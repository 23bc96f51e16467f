"""The XML inside a workbook."""

import io
import posixpath
import zipfile
from collections.abc import Callable
from typing import Any

from lxml import etree

# lxml's stubs do not cover wildcard namespaces or optional results well.
Element = Any

_PARSER = etree.XMLParser(resolve_entities=False, huge_tree=True)


class Package(zipfile.ZipFile):
    """The parts of an xlsx or xlsm file."""

    def __init__(self, data: bytes) -> None:
        super().__init__(io.BytesIO(data))

    def parse(self, part: str) -> Element:
        return etree.fromstring(self.read(part), _PARSER)

    def related(self, part: str, wanted: Callable[[Element], bool]) -> str:
        folder, name = posixpath.split(part)
        link = next(filter(wanted, self.parse(posixpath.join(folder, "_rels", f"{name}.rels"))))
        return posixpath.normpath(posixpath.join(folder, link.get("Target"))).lstrip("/")

    def related_by_type(self, part: str, kind: str) -> str:
        return self.related(part, lambda link: link.get("Type").endswith(f"/{kind}"))


def child(parent: Element, name: str, **attributes: str) -> Element:
    """Append an element in its parent's namespace."""
    return etree.SubElement(parent, etree.QName(etree.QName(parent).namespace, name).text, attributes)
