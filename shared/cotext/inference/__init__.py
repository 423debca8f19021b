"""Models on ONNX Runtime: the store, the session, the batcher and the encoder."""
