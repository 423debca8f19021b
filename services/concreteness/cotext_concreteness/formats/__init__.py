"""The service's own file formats."""
