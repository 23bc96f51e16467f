"""Tables, typed values, and the one way to compare two cells."""
