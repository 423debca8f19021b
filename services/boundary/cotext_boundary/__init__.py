"""Passage boundaries in English text."""
