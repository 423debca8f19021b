"""Passage review: reviewers correct candidate passages, and the accepted ones become training data."""
