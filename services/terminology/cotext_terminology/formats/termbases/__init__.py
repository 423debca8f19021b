"""Termbase files in and out: `reading` takes any format, and `export` writes them."""
