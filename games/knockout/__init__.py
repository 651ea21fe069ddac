"""Knockout bingo: a game whose marks are the teams that have gone out of a tournament."""
