"""Cutting a document into topics or paragraphs."""
