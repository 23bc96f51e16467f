"""A file to its tables, and a filled copy to a file."""
