"""The HTTP API, and the pages that the add-in loads."""
