"""The public pages, and the stream that keeps them live."""
