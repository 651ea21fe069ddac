"""Serving the site, and the demo."""
