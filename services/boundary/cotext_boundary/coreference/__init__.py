"""Coreference resolution on a dependency parse."""
