"""Figures about a whole corpus."""
