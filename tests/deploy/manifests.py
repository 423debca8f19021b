"""An overlay as an operator would edit it, and what it renders to."""

import shutil
import tempfile
from functools import cache
from pathlib import Path

import yaml

from tests.deploy.programs import ROOT, run

OVERLAYS = sorted(folder.name for folder in (ROOT / "k8s" / "overlays").iterdir())
COMPONENTS = tuple(sorted(folder.name for folder in (ROOT / "k8s" / "components").iterdir()))


@cache
def render(overlay, components=None):
    """With no `components`, the overlay as it is shipped."""
    with tempfile.TemporaryDirectory() as copy:
        for folder in ["k8s", "deploy/monitoring"]:
            shutil.copytree(ROOT / folder, Path(copy, folder))
        file = Path(copy, "k8s", "overlays", overlay, "kustomization.yaml")
        if components is not None:
            chosen = {"components": [f"../../components/{name}" for name in components]}
            file.write_text(yaml.safe_dump(yaml.safe_load(file.read_text()) | chosen))
        return list(yaml.safe_load_all(run("kubectl", "kustomize", file.parent)))


def named(objects, *kinds):
    return {each["metadata"]["name"]: each for each in objects if each["kind"] in kinds}


def pods(objects):
    return {name: each["spec"]["template"] for name, each in named(objects, "Deployment", "StatefulSet").items()}


def selects(selector, labels):
    def holds(key, operator, values=()):
        return {"In": labels.get(key) in values, "Exists": key in labels}[operator]

    expressions = selector.get("matchExpressions", [])
    return selector.get("matchLabels", {}).items() <= labels.items() and all(holds(**each) for each in expressions)
