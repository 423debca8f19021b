"""Post-editing: from a reply to a context, and what is wrong with it."""
