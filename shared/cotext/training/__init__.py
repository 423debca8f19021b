"""What the `cotext train` and `cotext eval` jobs share. `intervals`, `batches` and `progress` need no torch."""
