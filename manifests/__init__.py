"""What each spreadsheet host needs in order to load the add-in."""
