"""From instances to the vectors of a word's uses."""
