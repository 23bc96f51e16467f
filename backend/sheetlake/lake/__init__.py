"""The lake: a SQLite store, and the indexes that derive from it."""
