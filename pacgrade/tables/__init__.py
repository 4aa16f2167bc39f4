"""CSV and xlsx, with no knowledge of what a table is about."""
