"""The second step: the same table of records, whichever format it came in."""
