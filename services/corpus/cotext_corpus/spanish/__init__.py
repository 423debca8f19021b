"""How this service finds and counts Spanish words, and tells whom a text speaks of."""
