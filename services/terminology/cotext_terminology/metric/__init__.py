"""The adequacy metric: its parts, and how they combine."""
