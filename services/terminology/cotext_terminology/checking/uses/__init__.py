"""Whether a German word that would be a fault is used as the legal term."""
