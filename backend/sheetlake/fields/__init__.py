"""KDF: statistics, knowledge, tags and charts for the columns of a table."""
