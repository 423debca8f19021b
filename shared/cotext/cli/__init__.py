"""The `cotext` command."""
