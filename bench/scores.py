"""Print the dev-suite scores and each endpoint's latency, from the real server.

SHEETLAKE_MODELS picks other weights.
"""

import argparse
import json
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from serving import SHEETLAKE, environment, server, suite_lake

PARTS = ("suites", "fields")


def score(
    shared: Path, part: str, homes: Path, first: int | None = None, suites: Sequence[Path] = ()
) -> dict[str, Any]:
    """The suites run on the suite lake alone, and the fields on the starter lake alone."""
    data, variables = shared / "data", environment(homes / part, starter=part == "fields")
    lake = list(map(str, suite_lake(shared))) if part == "suites" else []
    if lake:
        started = time.perf_counter()
        subprocess.run([*SHEETLAKE, "lake", "add", *lake], env=variables, check=True)
        print(f"Lake added in {time.perf_counter() - started:.0f} s")
    files = map(str, suites or sorted(data.glob(f"{part}/*-dev.jsonl.xz")))
    options = [*(["--first", str(first)] if first else []), "--lake", *lake]
    with server(variables) as url:
        command = [sys.executable, str(shared / "tools" / "score.py"), *files, "--url", url, *options]
        return json.loads(subprocess.check_output(command, env=variables))


def show(result: dict[str, Any]) -> None:
    print(f"\n{'figure':44}{'value':>7}{'cases':>8}")
    for name, own in result["scores"].items():
        print(f"{name:44}{own['value']:7.3f}{own['n']:8}")
    print(f"\n{'endpoint':44}{'p50 ms':>7}{'p95 ms':>8}")
    for name, own in result["latency_ms"].items():
        print(f"{name:44}{own['p50']:7.1f}{own['p95']:8.1f}")
    print(flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shared", type=Path, help="the folder with data/ and tools/score.py")
    parser.add_argument("--first", type=int, help="score only the first N records of each suite")
    parser.add_argument("--only", choices=PARTS)
    parser.add_argument("--keep", type=Path, help="keep the lakes here, to be used again")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        for part in [options.only] if options.only else PARTS:
            show(score(options.shared, part, options.keep or Path(scratch), options.first))


if __name__ == "__main__":
    main()
