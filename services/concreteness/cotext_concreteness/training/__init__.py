"""Fitting the head: its sources, its regressions and its model card."""
