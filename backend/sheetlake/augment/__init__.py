"""RATA: query, retrieve, gather candidates, read, suggest."""
