"""A job's state in one safetensors file, which only the same job takes up again."""

import hashlib
import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import msgspec
from safetensors import SafetensorError, safe_open
from safetensors.torch import load_file, save_file

from cotext.api.errors import InvalidInputError

_FORMAT = "1"


class Checkpoint:
    """`job` holds, by name, all that decides the result: the data, the model at the start, the options.

    Its values are anything that JSON can hold. Only their hashes are stored.
    """

    def __init__(self, path: Path, job: Mapping[str, object]) -> None:
        self.path = path
        self._job = job

    def including(self, **more: object) -> "Checkpoint":
        return Checkpoint(self.path, {**self._job, **more})

    def check(self) -> None:
        """Refuse the checkpoint of another job. Loading does so too, but a job may want to know before it prepares."""
        if not self.path.exists():
            return
        remedy = "Delete it to start afresh, or choose another output folder."
        try:
            with safe_open(self.path, "pt") as file:
                saved = file.metadata() or {}
        except SafetensorError as error:
            raise InvalidInputError(f"The checkpoint {self.path} is damaged ({error}). {remedy}") from error
        if others := [name for name, digest in self._digests.items() if saved.get(name) != digest]:
            raise InvalidInputError(
                f"{self.path} is the checkpoint of another job, which differs in: {', '.join(others)}. {remedy}"
            )

    def load(self) -> dict[str, Any]:
        """Give the saved tensors, or none where the job has not begun."""
        self.check()
        return load_file(self.path) if self.path.exists() else {}

    def save(self, tensors: Mapping[str, Any]) -> None:
        """Replace the file in one step, so that a crash leaves the one before."""
        self.path.parent.mkdir(parents=True, exist_ok=True)
        draft = self.path.with_suffix(".draft")
        save_file({name: tensor.detach().cpu().contiguous() for name, tensor in tensors.items()}, draft, self._digests)
        with draft.open("rb+") as file:
            os.fsync(file.fileno())
        draft.replace(self.path)

    @property
    def _digests(self) -> dict[str, str]:
        encoded = {name: msgspec.json.encode(value, order="deterministic") for name, value in self._job.items()}
        return {"format": _FORMAT, **{name: hashlib.sha256(value).hexdigest() for name, value in encoded.items()}}
