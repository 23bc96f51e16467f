"""`python -m sheetlake` is the `sheetlake` command."""

from .cli.main import main

if __name__ == "__main__":
    main()
