"""Text and tables as users save them."""
