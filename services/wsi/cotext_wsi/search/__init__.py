"""Finding the uses of a word in running text. The command and the service share it."""
