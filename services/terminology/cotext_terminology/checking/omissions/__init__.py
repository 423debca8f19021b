"""Concepts of a source for which its translation has no term."""
