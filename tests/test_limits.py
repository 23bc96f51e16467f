"""The limits on a request, and on a limited token's rate."""

import gzip
import json
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given
from hypothesis import strategies as st

from helpers import TOKEN, write_csv
from sheetlake import Engine
from sheetlake.server import ranges_api, tables_api, threads
from sheetlake.server.access import Access, Grant
from sheetlake.server.app import create_app
from sheetlake.server.json_size import JsonSize
from sheetlake.table import limits

TOWNS = {"headers": ["Town", "Founded"], "rows": [["Alder", None]]}
TEXTS = st.text('\\"[]{},aé')
JSON = st.recursive(TEXTS | st.integers(), lambda own: st.lists(own) | st.dictionaries(TEXTS, own))


def poster(engine):
    app = create_app(engine, TOKEN)

    def post(endpoint, body, token=TOKEN, **headers):
        data, headers = (
            body if isinstance(body, bytes) else json.dumps(body),
            headers | {"Authorization": f"Bearer {token}"},
        )
        return app.test_client().post(f"/api/v1/{endpoint}", data=data, headers=headers)

    return post


@pytest.fixture
def post(bare_engine, folder):
    bare_engine.add(write_csv(folder / "towns.csv", "Town|Founded; Alder|1850; Birch|1902"))
    return poster(bare_engine)


def ragged(height, width):
    return [["x"] * width, *[[]] * height]


def table(height, width):
    return {"table": {"headers": ["x"] * width, "rows": [[]] * height}}


def leaves_and_lists(value):
    if not isinstance(value, list | dict):
        return 1, 0
    inner = [leaves_and_lists(own) for own in (value.values() if isinstance(value, dict) else value)]
    return max(sum(own[0] for own in inner), 1), 1 + sum(own[1] for own in inner)


@given(JSON, st.integers(1, 9))
def test_json_is_measured_rightly_however_it_is_cut(value, length):
    size, text = JsonSize(), json.dumps(value).encode()
    for start in range(0, len(text), length):
        size.add(text[start : start + length])
    assert (size._values, size._lists, size._depth) == (*leaves_and_lists(value), 0)


PAST = {
    "depth": ("cells", lambda: b"[" * 33, 400, limits.MAX_DEPTH),
    "lists": ("cells", lambda: b"[" + b"[]," * limits.MAX_LISTS, 413, limits.MAX_LISTS),
    "values": ("cells", lambda: b"[" + b"1," * limits.MAX_CELLS, 413, limits.MAX_CELLS),
    "rows": ("rows", lambda: table(limits.MAX_ROWS + 1, 1), 400, limits.MAX_ROWS),
    "columns": ("rows", lambda: table(0, limits.MAX_COLUMNS + 1), 400, limits.MAX_COLUMNS),
    "short rows": ("charts", lambda: table(10_001, 1_000), 400, limits.MAX_CELLS),
    "text": ("rows", lambda: {"table": TOWNS | {"rows": [["x" * 100_001]]}}, 400, limits.MAX_CHARACTERS),
    "blanks": ("cells", lambda: table(2_000, 1_000), 400, limits.MAX_GAPS),
    "answers": ("cells", lambda: {"table": TOWNS, "gaps": [[0, 1]] * 200_000, "limit": 100}, 400, limits.MAX_ANSWERS),
    "new columns": ("headers", lambda: table(200_000, 1) | {"limit": 100}, 400, limits.MAX_ANSWERS),
    "choices": ("cells", lambda: {"table": TOWNS, "prefer": [{}] * 1_001}, 400, limits.MAX_CHOICES),
    "range": ("review", lambda: {"range": {"values": ragged(10_000, 1_000)}}, 400, limits.MAX_CELLS),
    "left out": ("review", lambda: {"range": {"values": ragged(4_000, 1_000)}}, 400, limits.MAX_LEFT_OUT),
    "function": ("augment", lambda: {"calls": [{"range": {"values": ragged(10_000, 1_000)}}]}, 200, limits.MAX_CELLS),
    "edit": (
        "written",
        lambda: {"source": "a", "sheet": "b", "edits": [{"row": 2**70, "column": 0, "value": 1}]},
        400,
        limits.MAX_CELLS,
    ),
}


@pytest.mark.parametrize(("endpoint", "body", "status", "limit"), PAST.values(), ids=PAST)
def test_a_refusal_states_its_limit(post, endpoint, body, status, limit):
    reply = post(endpoint, body())
    assert (reply.status_code, str(limit) in reply.text.replace(",", "")) == (status, True)


def test_a_hundred_thousand_wide_rows_with_as_many_gaps_are_answered(post):
    rows = [["Alder" if not row else f"Town {row}", None, *range(28)] for row in range(100_000)]
    cells = post("cells", {"table": {"headers": ["Town", "Founded", *range(28)], "rows": rows}}).json["cells"]
    assert (len(cells), cells[0]["suggestions"][0]["value"]) == (100_000, 1850)


def test_a_reply_is_bounded(post, monkeypatch):
    monkeypatch.setattr(tables_api, "MAX_REPLY_BYTES", 10_000)
    assert [post("cells", {"table": TOWNS, "gaps": [[0, 1]] * count}).status_code for count in (2, 99)] == [200, 400]
    monkeypatch.setattr(ranges_api, "MAX_CELLS", 8)
    assert len(post("augment", {"calls": [{"range": {"values": [["a", "b"], [1, 2]]}}] * 9}).json["results"]) == 2


def test_the_gaps_of_a_range_are_bounded(post, monkeypatch):
    monkeypatch.setattr(limits, "MAX_GAPS", 1)
    asked = {"range": {"values": [["Town", "Founded"], ["Alder"], ["Birch"]]}}
    assert all("There are 2 gaps" in own.text for own in (post("review", asked), post("augment", {"calls": [asked]})))


def test_a_compressed_body_is_not_unpacked(post):
    assert post("cells", gzip.compress(b"{}"), **{"Content-Encoding": "gzip"}).status_code == 415


@pytest.mark.parametrize("cell", [rb'"\ud800"', b"NaN", b"1e999", b"-Infinity", b"9" * 5_000])
def test_what_no_cell_can_hold_is_refused(post, cell):
    assert post("cells", b'{"table": {"headers": ["a"], "rows": [[%s]]}}' % cell).status_code == 400


@pytest.mark.parametrize("digits", [19, 30, 400])
def test_a_huge_integer_keeps_its_digits(post, bare_engine, folder, digits):
    key = 10**digits + 1
    bare_engine.add(write_csv(folder / "ids.csv", f"Id|Name; {key}|Odd; {key + 1}|Even"))
    assert (
        post("cells", {"table": {"headers": ["Id", "Name"], "rows": [[key]]}}).json["cells"][0]["fill"]["text"] == "Odd"
    )


def test_only_a_limited_token_has_a_rate_and_each_its_own(bare_engine, monkeypatch):
    monkeypatch.setattr(threads, "LIMITED_TOKEN_RATE", "2 per hour")
    post, access = poster(bare_engine), Access(bare_engine.settings)
    one, other = (access.create(Grant(name, [])) for name in ("one", "other"))
    replies = [post("fields", {"table": TOWNS}, token) for token in [*["wrong"] * 3, *[TOKEN] * 3, other, *[one] * 3]]
    assert [reply.status_code for reply in replies] == [*[401] * 3, *[200] * 6, 429]
    assert 0 < int(replies[-1].headers["Retry-After"]) <= 3600 and "2 per hour" in replies[-1].text


def test_busy_limited_tokens_leave_the_owner_their_threads(bare_engine, monkeypatch):
    monkeypatch.setattr(threads, "MAX_LIMITED_AT_ONCE", 6)
    post, token = poster(bare_engine), Access(bare_engine.settings).create(Grant("guest", []))
    done, ended = threading.Event(), threading.Semaphore(0)
    monkeypatch.setattr(Engine, "charts", lambda *_, **options: done.wait(20))
    with ThreadPoolExecutor(7) as guests:
        asked = [guests.submit(post, "charts", {"table": TOWNS}, token) for _ in range(7)]
        for own in asked:
            own.add_done_callback(lambda _: ended.release())
        ended.acquire()
        assert post("fields", {"table": TOWNS}).status_code == 200
        done.set()
    assert sorted(own.result().text if own.result().status_code == 200 else "refused" for own in asked) == [
        "refused",
        *["true"] * 6,
    ]
