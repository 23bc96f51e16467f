"""Train a model from this checkout. Installed, this is `python -m sheetlake.export.training`."""

import sys
from pathlib import Path

if __name__ == "__main__":
    root = Path(__file__).resolve().parents[1]
    sys.path[:1] = [str(root), str(root / "backend")]

    from export.training import main

    main()
