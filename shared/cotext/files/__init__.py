"""Files as users save them: their text, their format, and their records."""
