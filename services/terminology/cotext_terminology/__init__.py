"""South Tyrolean legal terminology."""
