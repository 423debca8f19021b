"""Words in their sentences: which to rate, and what the encoder reads."""
