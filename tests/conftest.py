import os
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

import cotext.inference  # noqa: F401 (switches telemetry off before a test imports onnxruntime)

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def data():
    """The folder of public data sets."""
    if not os.environ.get("COTEXT_DATA"):
        pytest.skip("COTEXT_DATA does not name the folder of public data sets")
    return Path(os.environ["COTEXT_DATA"]).resolve()
