"""Checking whole files, for the endpoint and the command alike: what to send, where the findings stand, and reports."""
