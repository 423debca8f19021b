"""SystemScores on labelled data, each beside a baseline."""
