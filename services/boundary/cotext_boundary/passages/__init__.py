"""Passages about a topic: a root sentence that names it, extended for as long as the sentences are linked."""
