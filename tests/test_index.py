"""The word index and the vector search, against plain sets and exact search."""

import threading
from random import Random

import numpy as np
import pytest

from helpers import fills, write_csv
from lakes import ASK, TOWNS, eventually, founded, towns
from sheetlake import Engine, Origin
from sheetlake.lake import live_index, postings, segment, term_search
from sheetlake.lake.index import Index
from sheetlake.lake.segment import Segment
from sheetlake.lake.term_search import TermSearch
from sheetlake.table.keys import hash_text

NOTHING = np.zeros(0, int)


def hashed(words):
    return np.array([hash_text(str(word)) for word in words], np.uint64)


def index_of(tables, saved, live):
    rows = [(number, b"", hashed(words).tobytes()) for number, words in enumerate(tables)]
    return Index(Segment.build(rows[:saved], 1), Segment.build(rows[saved:], 1), np.array(live))


def first_group(rarity, sizes):
    return rarity[0]


@pytest.fixture(params=range(3))
def lake(request):
    """Some words are common and most are rare. Some tables came late, some have gone, and their order is mixed."""
    rng = Random(request.param)
    tables = [{int(200 * rng.random() ** 3) for _ in range(12)} for _ in range(300)]
    live = rng.sample(range(300), 270)
    return rng, index_of(tables, 250, live), [tables[number] for number in live]


@pytest.mark.parametrize("most_read", [10**6, 60])
def test_scores_are_those_of_plain_sets_whether_lists_are_read_or_looked_in(lake, most_read, monkeypatch):
    monkeypatch.setattr(term_search, "MOST_POSTINGS", most_read)
    rng, index, tables = lake
    groups = [[0, 1, 999, *rng.sample(range(2, 200), 12)], [], rng.sample(range(200), 5)]
    rarity = {word: np.log1p(50_000 / (1 + sum(word in own for own in tables))) for word in [*range(200), 999]}
    expected = np.array([[sum(rarity[word] for word in words if word in own) for own in tables] for words in groups])
    search = TermSearch(index, list(map(hashed, groups)), hidden := np.array([expected[0].argmax()]))
    shown = np.delete(np.arange(len(tables)), hidden)
    assert search.rarity(shown) == pytest.approx(expected[:, shown], rel=1e-5)
    assert search.totals == pytest.approx([sum(map(rarity.get, words)) for words in groups], rel=1e-5)
    if most_read > 60:
        best = search.best([(first_group, 5)])
        assert np.sort(expected[0, best]) == pytest.approx(np.sort(expected[0, shown])[-5:], rel=1e-5)


@pytest.mark.parametrize("short_list", [10**6, 20])
def test_holders_are_those_of_plain_sets(lake, short_list, monkeypatch):
    monkeypatch.setattr(postings, "_SHORT_LIST", short_list)
    rng, index, tables = lake
    words, among = [0, 1, 5, 150, 999], sorted(rng.sample(range(len(tables)), 90))
    lists = index.lists(hashed(words))
    assert index.frequency(lists) == pytest.approx([sum(word in own for own in tables) for word in words])
    assert index.holders(lists, np.array(among)) == pytest.approx([sum(w in tables[n] for n in among) for w in words])
    assert index.having_all(hashed([0, 1, 2])).tolist() == [n for n, own in enumerate(tables) if {0, 1, 2} <= own]


def test_common_words_still_decide_among_the_tables_that_a_rare_one_finds(monkeypatch):
    monkeypatch.setattr(term_search, "MOST_POSTINGS", 50)
    common = [f"country {n}" for n in range(100)]
    tables = [common] * 400 + [["capital"]] * 20 + [["capital", *common]] + [["capital"]] * 20
    search = TermSearch(index_of(tables, 441, range(441)), [hashed(["capital", *common])], NOTHING)
    assert search.best([(first_group, 1)]).tolist() == [420]
    assert search.rarity(np.array([420])).item() == pytest.approx(search.totals.item(), rel=1e-5)


def test_a_query_of_common_words_alone_finds_tables_that_have_them_all(monkeypatch):
    monkeypatch.setattr(term_search, "MOST_POSTINGS", 5)
    index, words = index_of([["a"]] * 30 + [["a", "b"]] + [["b"]] * 30, 61, range(61)), hashed("ab")
    assert TermSearch(index, [words], NOTHING).best([(first_group, 3)], index.having_all(words)).tolist() == [30]


@pytest.mark.parametrize("most_loaded", [10**9, 0])
def test_the_saved_index_finds_what_exact_search_does(tmp_path, most_loaded, monkeypatch):
    monkeypatch.setattr(segment, "_MOST_LOADED_BYTES", most_loaded)
    rng = np.random.default_rng(0)
    tables = [(rng.normal(size=16) + rng.normal(size=(1 + n % 6, 16)) / 3).astype(np.float16) for n in range(300)]
    exact = Segment.build([(n, parts.tobytes(), hashed([n]).tobytes()) for n, parts in enumerate(tables)], 16)
    exact.save(tmp_path)
    saved = Segment.load(tmp_path)
    points = [(n, run.astype(float).mean(0)) for n, own in enumerate(tables) for run in (own[:4], own[4:]) if len(run)]
    for vector in rng.normal(size=(20, 16)).astype(np.float32):
        expected = sorted(n for n, _ in sorted(points, key=lambda point: -point[1] @ vector)[:10])
        assert sorted(saved.vectors.nearest(vector, 10)) == sorted(exact.vectors.nearest(vector, 10)) == expected
        nearest_parts = [(tables[n] @ vector).max() for n in expected]
        assert saved.vectors.similarity(vector, np.array(expected)) == pytest.approx(nearest_parts, rel=1e-4)
    assert Index(saved, Segment.build([], 16), np.arange(300)).having_all(hashed([7])).tolist() == [7]


def test_a_large_lake_answers_while_its_index_is_refreshed(bare_engine, folder, monkeypatch):
    file, other = write_csv(folder / "towns.csv", TOWNS), Engine(bare_engine.settings)
    other.add(folder)
    assert founded(bare_engine) == 1850
    bare_engine._lake._live_index.is_watched, may_go_on = True, threading.Event()
    monkeypatch.setattr(live_index, "_QUICK_TABLES", 0)
    monkeypatch.setattr(live_index, "Index", lambda *parts: may_go_on.wait(60) and Index(*parts))
    write_csv(file, towns(1851))
    write_csv(folder / "stock.csv", "Item|Qty; Bolt|4; Nut|9")
    other.sync()
    assert (founded(bare_engine), fills(bare_engine, "Item|Qty; Bolt|?")) == (1851, [None])
    assert fills(bare_engine, ASK, origin=Origin("towns.csv")) == [None]
    may_go_on.set()
    eventually(lambda: fills(bare_engine, "Item|Qty; Bolt|?") == [4])
