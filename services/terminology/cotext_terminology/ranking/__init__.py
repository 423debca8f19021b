"""Comparing several translations of one source, with no labels."""
