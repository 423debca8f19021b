"""Building models for the store. This needs the `export` extra, and never runs in a serving process."""
