"""Fitting the boundary service's weights."""
