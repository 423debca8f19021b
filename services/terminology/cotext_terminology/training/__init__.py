"""Training the learned metrics. Only this package imports torch."""
