"""Models on ONNX Runtime: the store, the session, the batcher and the encoder."""

import os

# Both libraries report to their makers by default. This must be set before they load.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")
