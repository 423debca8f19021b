"""The samples of /docs, as Swagger UI makes them."""

import json
import re

from cotext.api import corpus, review, termbases, terminology

# What the page shows in the body's field.
SAMPLES = """(bodies) => {
  const { fn } = SwaggerUIBundle({ spec: {}, domNode: document.createElement("div") });
  return bodies.map(([schema, type]) => fn.jsonSchema202012.getSampleSchema(schema, type, { includeWriteOnly: true }));
}"""
FIRST = [review.ADD, review.NEXT, review.ACT, termbases.UPLOAD, termbases.ADD_CONCEPT, termbases.UNDO]
# A browser lets no page choose a file.
CHOSEN = {terminology.DOCUMENTS.path: {"file": ("a.txt", "Der Gemeindevorstand tagt.")}}
MAIN_PARTS = ["results", "findings", "matches", "passage", "passages", "segments", "concepts", "documents", "score"]


def resolved(schema, document):
    if isinstance(schema, list):
        return [resolved(each, document) for each in schema]
    if not isinstance(schema, dict):
        return schema
    named = document["components"]["schemas"][schema["$ref"].rpartition("/")[2]] if "$ref" in schema else {}
    return {key: resolved(value, document) for key, value in (named | schema).items() if key != "$ref"}


def example_of(parameter):
    return parameter.get("example") or next((each["value"] for each in parameter.get("examples", {}).values()), None)


def in_order(document):
    """What others need comes first. What they would miss goes last, the parts before the whole."""
    first = [(each.method, each.path) for each in FIRST]
    listed = [(method.upper(), path) for path, item in document["paths"].items() for method in item]
    deleting = sorted((each for each in listed if each[0] == "DELETE"), key=lambda each: -len(each[1]))
    return first + [each for each in listed if each not in first + deleting] + deleting


def fault_of(answer):
    if not answer.is_success:
        return answer.text
    if answer.status_code != 204 and not answer.content:
        return "It is empty."
    shown = answer.json() if answer.headers.get("content-type", "").partition(";")[0] == "application/json" else {}
    if isinstance(shown, dict) and any(shown.get(name, True) in (None, []) for name in MAIN_PARTS):
        return f"It shows nothing: {answer.text}"
    return answer.text if '"status":"error"' in answer.text else None


def test_every_sample_runs_and_shows_something(page, http):
    document, faults = http.get("/openapi.json").json(), []
    page.goto("/docs")
    operations = {(method, path): document["paths"][path][method.lower()] for method, path in in_order(document)}
    kinds = {
        key: next(iter(each["requestBody"]["content"].items()))
        for key, each in operations.items()
        if "requestBody" in each
    }
    schemas = [[resolved(body["schema"], document), kind] for kind, body in kinds.values()]
    bodies = dict(zip(kinds, page.evaluate(SAMPLES, schemas), strict=True))
    for (method, path), operation in operations.items():
        values = {each["name"]: value for each in operation.get("parameters", ()) if (value := example_of(each))}
        url = re.sub(r"{(\w+)}", lambda name, values=values: values.pop(name[1]), path)
        body = "" if path in CHOSEN else bodies.get((method, path), "")
        content = {"files": CHOSEN[path]} if path in CHOSEN else {"content": body}
        if body and kinds[method, path][0] == "multipart/form-data":
            content = {"files": {name: (None, text) for name, text in json.loads(body).items() if text}}
        answer = http.request(method, url, params=values, **content)
        needs_chat = path == corpus.GENERATE.path and "chat_not_configured" in answer.text
        if fault := body if '"string"' in body else not needs_chat and fault_of(answer):
            faults.append(f"{method} {path}: {fault[:400]}")
    http.delete(f"{termbases.TERMBASES_PATH}/sample", params={"purge": True})
    assert not faults, "\n".join(faults)
