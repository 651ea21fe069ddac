"""For each lock, constraint and permission, a test that fails when it is taken away."""
