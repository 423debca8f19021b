"""The files that `cotext review add` reads."""
