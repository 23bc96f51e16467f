"""The XML inside a workbook."""

from typing import Any

from lxml import etree

# lxml's stubs do not cover wildcard namespaces or optional results well.
Element = Any


def child(parent: Element, name: str, **attributes: str) -> Element:
    """Append an element in its parent's namespace."""
    return etree.SubElement(parent, etree.QName(etree.QName(parent).namespace, name).text, attributes)
