"""cotext in other libraries. Each module needs the extra of its name, and reads the key from COTEXT_API_KEY."""
