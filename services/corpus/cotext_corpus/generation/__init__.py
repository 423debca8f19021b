"""Contexts from a chat model."""
