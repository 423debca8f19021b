"""The Italian terms of a source: which are meant as terms, and in which sense."""
