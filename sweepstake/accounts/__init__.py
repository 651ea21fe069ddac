"""Joining, signing in, and who is an organiser."""
