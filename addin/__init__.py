"""What runs in the spreadsheet. The server hands these files out under /addin/."""
