"""German and Italian grammar, as far as terms need it."""
