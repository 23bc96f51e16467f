import json
import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from helpers import TOKEN, write_csv

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
pytestmark = pytest.mark.skipif(not CHROMIUM and not os.environ.get("CI"), reason="needs Chromium on the PATH")

RANGE = {
    "cellCount": 8,
    "address": "May!A1:B4",
    "values": [["Day", "Motto"], [45352, ""], [45353, "#N/A"], [45354, ""]],
    "formulas": [["Day", "Motto"], [45352, ""], [45353, "=NA()"], [45354, '=""']],
    "valueTypes": [["String", "String"], ["Double", "Empty"], ["Double", "Error"], ["Double", "String"]],
    "numberFormat": [["General", "General"], *[["d mmm yyyy", "General"]] * 3],
}
# Stands in for Office.js, with only the calls that the pane makes.
OFFICE = f"""
const loadable = (fields) => ({{ ...fields, load() {{ return this; }} }});
const range = loadable({json.dumps(RANGE)});
range.worksheet = loadable({{ name: "May", getUsedRange: () => range }});
range.getIntersection = () => range;
const workbook = loadable({{ name: "orders.xlsx", getSelectedRange: () => range }});
window.Office = {{ onReady: (start) => start() }};
window.Excel = {{ run: (batch) => batch({{ workbook, sync: async () => {{}} }}) }};
"""


def test_the_pane_shows_cited_fills_as_text(server, folder):
    write_csv(folder / "days.csv", "Day|Motto; 2024-03-01|<b>bold</b>; 2024-03-02|calm; 2024-03-03|brisk")
    server.command("lake", "add", folder)
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=CHROMIUM).new_page()
        page.route(
            "https://appsforoffice.microsoft.com/**",
            lambda route: route.fulfill(body=OFFICE, content_type="text/javascript"),
        )
        page.goto(f"{server.url}/addin/excel.html")
        for token, shown in [("wrong", "sheetlake token"), (TOKEN, "2024-03-01, Motto: <b>bold</b>")]:
            page.get_by_label("Token").fill(token)
            page.get_by_role("button").click()
            expect(page.get_by_role("status")).to_contain_text(shown)
        blanks = page.locator("section").first.get_by_role("listitem")
        expect(blanks).to_have_count(1)
        expect(blanks).to_contain_text("days.csv, days!B2")
