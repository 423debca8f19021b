"""The six rules. Each tells whether two sentences are linked, how strongly, and by which words."""
