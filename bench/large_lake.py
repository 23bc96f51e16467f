"""Write a lake of any size, by repeating the suite lake with changes."""

import re
from collections.abc import Iterator
from functools import cache, partial
from itertools import chain, count, islice
from pathlib import Path
from typing import Any

import msgspec
from serving import suite_lake
from sheetlake.export.corpus import records
from xxhash import xxh3_64_intdigest

TABLES_IN_A_FILE = 1_000
_DIGITS = re.compile(r"\d\d\d+")


def write_lake(shared: Path, folder: Path, size: int) -> None:
    """It starts with the suite lake itself. A smaller one is an even sample of that."""
    tables = list(chain.from_iterable(map(records, suite_lake(shared))))
    tables = tables[:: max(round(len(tables) / size), 1)]
    stream = islice(chain.from_iterable(_copy(tables, number) for number in count()), size)
    folder.mkdir(parents=True)
    for number in range(-(-size // TABLES_IN_A_FILE)):
        lines = msgspec.json.Encoder().encode_lines(islice(stream, TABLES_IN_A_FILE))
        (folder / f"{number:05}.jsonl").write_bytes(lines)


def _copy(tables: list[dict[str, Any]], number: int) -> Iterator[dict[str, Any]]:
    changed = cache(partial(_changed, number))
    for table in tables:
        rows = [list(map(changed, row)) for row in table["rows"]] if number else table["rows"]
        yield {"id": f"{table['id']}~{number}", "caption": table["caption"], "headers": table["headers"], "rows": rows}


def _changed(copy: int, text: str) -> str:
    """Half of the texts stay, as names and codes recur in a company's files. The others become new ones."""
    chance = xxh3_64_intdigest(text.encode(errors="replace"), copy)
    if chance % 2 or len(text) < 3:
        return text
    if _DIGITS.search(text):
        return _DIGITS.sub(lambda digits: f"{digits[0][:-2]}{chance // 2 % 100:02}", text)
    return f"{text}{'aeiou'[chance // 2 % 5]}{'klmnrst'[chance // 10 % 7]}"
