"""Score the look-up suite again, through the real server, with typos, reordered words or renamed headers."""

import argparse
import lzma
import re
import tempfile
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from random import Random
from typing import Any

import msgspec
from scores import score
from sheetlake.export.corpus import records
from sheetlake.export.generated import respelling

Sheet = dict[str, Any]
_NAME = re.compile(r"[^\d_@]+")
_FIGURES = ("filled_right", "fill_precision", "wrong_when_unanswerable")


def _with_slips(slip: respelling.Respelling, sheet: Sheet, rng: Random) -> Sheet | None:
    """Every name in the key is changed, in the examples too. A gap whose key has no name to change is left out."""
    table, changed = sheet["table"], set()
    for number, row in enumerate(table["rows"]):
        column = next((c for c in range(sheet["key_columns"]) if _NAME.fullmatch(row[c])), None)
        if column is not None and (typed := slip(row[column].strip(), rng)) != row[column].strip():
            row[column] = typed
            changed.add(number)
    kept = [place for place, (row, _) in enumerate(sheet["gaps"]) if row in changed]
    return sheet | {name: [sheet[name][n] for n in kept] for name in ("gaps", "gold", "answerable")} if kept else None


def _renamed(sheet: Sheet, rng: Random) -> Sheet:
    """The key columns get other headers altogether, and the wanted one gains, loses or moves a word."""
    *keys, wanted = sheet["table"]["headers"]
    tries = (respelling.renamed(wanted, [], rng) for _ in range(20))
    wanted = next((own for own in tries if own != wanted), wanted)
    sheet["table"]["headers"] = [*rng.sample(["Name", "Key", "Item", "Which", "Label", "Entry"], len(keys)), wanted]
    return sheet


KINDS: dict[str, Callable[[Sheet, Random], Sheet | None]] = {
    "typos": partial(_with_slips, respelling.typo),
    "reordered words": partial(_with_slips, respelling.reordered),
    "renamed headers": _renamed,
}


def sheets(shared: Path, kind: str, seed: int) -> Iterator[Sheet]:
    rng = Random(seed)
    return filter(None, (KINDS[kind](own, rng) for own in records(shared / "data" / "suites" / "lookup-dev.jsonl.xz")))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shared", type=Path, help="the folder with data/ and tools/score.py")
    parser.add_argument("--keep", type=Path, help="keep the lake here, to be used again")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        for kind in KINDS:
            suite, lines = Path(scratch, "suite.jsonl.xz"), list(sheets(options.shared, kind, options.seed))
            suite.write_bytes(lzma.compress(msgspec.json.Encoder().encode_lines(lines)))
            scores = score(options.shared, "suites", options.keep or Path(scratch), suites=[suite])["scores"]
            figures = ", ".join(f"{name} {scores[f'lookup.{name}']['value']:.3f}" for name in _FIGURES)
            print(f"With {kind}: {figures}, of {scores['lookup.filled_right']['n']:,} answerable gaps", flush=True)


if __name__ == "__main__":
    main()
