"""For /docs: the names in the paths of stored things. Their samples work on what two other samples store."""

from typing import Any

from cotext.api import review, termbases
from cotext.api.endpoints import find_endpoint
from cotext.api.terminology import DEFAULT_TERMBASE

_NAME = "sample"
_TERMBASE = """concept,language,term,system
giunta,it,giunta comunale,
giunta,de,Gemeindeausschuss,ST
giunta,de,Gemeindevorstand,AT
"""
# The ids are hashes of the sample document of `add`.
_OF_COLLECTION = {"name": _NAME, "topic": "health care", "document": "f0a280bca810e3cb", "passage": "7400107255d43473"}
_OF_TERMBASE = {"name": _NAME, "id": "giunta"}


def add_sample(path: str, method: str, operation: dict[str, Any]) -> None:
    if "{name}" not in path:
        return
    is_review = path.startswith(review.COLLECTIONS_PATH)
    first, values = (review.ADD, _OF_COLLECTION) if is_review else (termbases.UPLOAD, _OF_TERMBASE)
    if (path, method) == (termbases.UPLOAD.path, termbases.UPLOAD.method):
        text = {"text/csv": {"schema": {"type": "string", "examples": [_TERMBASE]}}}
        operation["requestBody"]["content"] = text | operation["requestBody"]["content"]
    elif not is_review and "{id}" not in path and (endpoint := find_endpoint(method, path)) and endpoint.is_repeatable:
        values = {"name": DEFAULT_TERMBASE}
    elif (path, method) != (first.path, first.method):
        note = f"To try the sample, first run that of `{first.method} {first.path}`."
        operation["description"] = f"{operation.get('description', '')}\n\n{note}".lstrip()
    for parameter in operation.get("parameters", ()):
        if parameter.get("required") and parameter["name"] in values:
            parameter["example"] = values[parameter["name"]]
