"""Part of the third step: what the text of one cell means."""
