"""Corrections that leave grammatical German."""
