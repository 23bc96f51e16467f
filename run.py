"""Set up an environment inside this checkout, then run the example or the tests.

python run.py example
python run.py test [pytest options]
python run.py setup         only make the development environment
"""

import hashlib
import os
import shutil
import subprocess
import sys
import tempfile
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
SIDE_BY_SIDE = "--numprocesses auto --maxprocesses 4 --dist loadfile --no-loadscope-reorder".split()


def run(*command: str | Path, **variables: str) -> None:
    if status := subprocess.call(command, cwd=ROOT, env=os.environ | variables):
        sys.exit(status)


def digest(*files: str) -> str:
    return hashlib.sha256(b"".join((ROOT / file).read_bytes() for file in files)).hexdigest()[:12]


def environment(name: str, *requirements: str) -> Path:
    """The Python of an environment, installed again only when the requirements have changed."""
    folder = ROOT / name
    python = folder / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    stamp = folder / f"installed-{digest('setup.cfg', 'requirements-dev.txt')}"
    if not stamp.exists():
        print(f"Installing into {name}. The first time takes a few minutes.", flush=True)
        venv.create(folder, with_pip=True)
        run(python, "-m", "pip", "install", "--quiet", *requirements)
        stamp.touch()
    return python


def node_packages() -> None:
    """Without npm, the tests of the JavaScript hosts are skipped."""
    stamp = ROOT / "node_modules" / f"installed-{digest('package-lock.json')}"
    if (npm := shutil.which("npm")) and not stamp.exists():
        run(npm, "ci", "--silent")
        stamp.touch()


def example() -> None:
    python = environment(".venv", "--editable", ".")
    # A lake of its own keeps the example's catalogue out of the user's answers.
    with tempfile.TemporaryDirectory() as home:
        for arguments in ("lake add example/lake", "suggest example/order.csv"):
            print(f"\n$ sheetlake {arguments}", flush=True)
            run(python, "-m", "sheetlake", *arguments.split(), SHEETLAKE_HOME=home)


def main() -> None:
    if sys.version_info < (3, 11):  # noqa: UP036  This script runs before pip can check the version.
        sys.exit("sheetlake needs Python 3.11 or later.")
    command, *options = sys.argv[1:] or [""]
    if command == "example":
        example()
    elif command in ("test", "setup"):
        python = environment(".venv-dev", "--requirement", "requirements-dev.txt")
        node_packages()
        if command == "test":
            run(python, "-m", "pytest", *SIDE_BY_SIDE, *options)
    else:
        sys.exit(__doc__)


if __name__ == "__main__":
    main()
