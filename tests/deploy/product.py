"""What the code says of itself, for deployment files and docs to be held against."""

import os
from unittest.mock import patch

from cotext.services import GATEWAY, find_service, service_names

PROCESSES = [GATEWAY, *service_names()]


def variables_of(process):
    return {f"COTEXT_{name.upper()}" for name in find_service(process).settings.model_fields}


def settings_from(process, environment):
    """The settings that a container with this environment has. A variable that it would ignore is a mistake."""
    assert {name.partition("__")[0] for name in environment if name.startswith("COTEXT_")} <= variables_of(process)
    with patch.dict(os.environ, environment, clear=True):
        return find_service(process).settings.load()
