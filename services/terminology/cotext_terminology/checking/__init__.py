"""From the terms found in a segment to its findings."""
