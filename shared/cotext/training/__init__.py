"""What every `cotext train` and `cotext eval` job shares. Only `intervals` imports without torch."""
