"""Speed and memory, measured on throw-away data. docs/performance.md has the method."""
