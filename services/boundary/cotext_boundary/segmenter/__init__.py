"""The model that tells where topics and paragraphs start."""
