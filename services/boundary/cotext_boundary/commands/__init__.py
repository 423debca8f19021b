"""The service's commands. They import on the base install."""
