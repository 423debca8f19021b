"""CI builds no image, so this holds each process to the packages that its image would have."""

import subprocess
import sys
import tomllib
from importlib.metadata import packages_distributions, requires

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from tests.deploy.product import PROCESSES
from tests.deploy.programs import ROOT

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
LOAD = """
import sys
sys.modules.update({name: None for name in sys.argv[2:] if name not in sys.modules})
from cotext.serving.process import load_app
load_app(sys.argv[1])
"""


def needs(name, extra):
    if name == "cotext":
        return map(Requirement, PROJECT["optional-dependencies"][extra] if extra else PROJECT["dependencies"])
    declared = map(Requirement, requires(name) or [])
    return [each for each in declared if not each.marker or each.marker.evaluate({"extra": extra})]


def installed_by(requirement):
    seen, waiting = set(), [Requirement(requirement)]
    while waiting:
        wanted = waiting.pop()
        for part in {(canonicalize_name(wanted.name), extra) for extra in ["", *wanted.extras]} - seen:
            seen.add(part)
            waiting += needs(*part)
    return {name for name, _ in seen}


@pytest.fixture(scope="module")
def owners():
    return {module: set(map(canonicalize_name, names)) for module, names in packages_distributions().items()}


@pytest.mark.parametrize("process", PROCESSES)
def test_a_process_loads_with_its_own_extra_alone(owners, process):
    present = installed_by("cotext[gateway]" if process == "gateway" else f"cotext[{process},cpu]")
    absent = [module for module, names in owners.items() if not names & present]
    assert {"torch", "transformers"} <= set(absent)
    loaded = subprocess.run([sys.executable, "-c", LOAD, process, *absent], capture_output=True, text=True)
    assert loaded.returncode == 0, loaded.stderr
