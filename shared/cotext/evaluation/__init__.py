"""Estimates with their intervals, and the tables that show them."""
