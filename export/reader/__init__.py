"""The reader, which picks answers among candidates."""
