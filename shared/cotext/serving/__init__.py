"""The app factory, and all that holds for every endpoint."""
