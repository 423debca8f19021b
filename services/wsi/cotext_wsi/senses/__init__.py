"""From the vectors of a word's uses to its senses."""
