"""What every kind of game shares: selling blind from a sealed deck, the log, and settling."""
