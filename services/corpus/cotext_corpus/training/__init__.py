"""Fitting the tagger."""
