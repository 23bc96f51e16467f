"""Validate the served manifest against the Office schemas in the given folder."""

import sys
import tempfile
from pathlib import Path

from lxml import etree

from sheetlake import Engine, Settings
from sheetlake.server.app import create_app

with tempfile.TemporaryDirectory() as home:
    client = create_app(Engine(Settings(Path(home), starter=False)), "unused").test_client()
    manifest = etree.fromstring(client.get("/manifest.xml", base_url="https://localhost:8765").data)
etree.XMLSchema(file=str(Path(sys.argv[1], "OfficeAppManifestV1_1.xsd"))).assertValid(manifest)
print("The manifest is valid.")
