"""The `sheetlake` command."""
