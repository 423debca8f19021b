"""Faults of a translation beyond its terms: numbers, negation, modality, and text that was not translated."""
