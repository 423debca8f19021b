"""What the `cotext train` jobs share. `batches` and `progress` need no torch."""
