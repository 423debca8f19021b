"""The commands of the terminology service. They import on the base install."""
