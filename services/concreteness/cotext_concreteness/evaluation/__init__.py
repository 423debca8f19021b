"""Scores on labelled data, each beside a baseline."""
