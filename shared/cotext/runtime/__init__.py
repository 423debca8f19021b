"""What inference and serving both need: the request's context, metrics, logs, health and threads."""
