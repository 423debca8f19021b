"""Word documents: their parts, and their text as it reads with tracked changes accepted."""
