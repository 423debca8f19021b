"""Training the segmenter: first its word vectors, and then its network."""
