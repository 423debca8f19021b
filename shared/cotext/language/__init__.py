"""Linguistic logic that several services need."""
