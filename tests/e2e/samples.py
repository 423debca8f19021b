"""Request bodies made from a JSON schema, with one place at a time given over to a chosen value."""

import json

SLOT = "@slot@"
_PLAIN = {"string": "Rain fell.", "integer": 1, "number": 0.5, "boolean": True, "null": None}


class Samples:
    def __init__(self, document):
        self._schemas = document["components"]["schemas"]

    def valid(self, schema):
        """The schema's own example, or else the least that it requires."""
        schema = self._resolved(schema)
        if choices := schema.get("examples") or schema.get("enum"):
            return choices[0]
        if schema.get("type") == "array":
            return [self.valid(schema.get("items", {}))]
        if schema.get("type") == "object":
            return {name: self.valid(schema["properties"][name]) for name in schema.get("required", ())}
        return _PLAIN[schema.get("type", "string")]

    def with_slots(self, schema, value):
        """Give `value` once for each place in it that the schema knows, with SLOT in that place."""
        schema = self._resolved(schema)
        yield SLOT
        if schema.get("type") == "array":
            first, *others = value or [self.valid(schema.get("items", {}))]
            yield from ([inner, *others] for inner in self.with_slots(schema.get("items", {}), first))
        elif schema.get("type") == "object":
            value, fields = value or self.valid(schema), schema.get("properties", {})
            if isinstance(entries := schema.get("additionalProperties"), dict):
                yield value | {SLOT: next(iter(value.values()), self.valid(entries))}
                fields = {next(iter(value), "key"): entries}
            for name, field in fields.items():
                yield from (value | {name: inner} for inner in self.with_slots(field, value.get(name)))

    def _resolved(self, schema):
        if "$ref" in schema:
            return self._resolved(self._schemas[schema["$ref"].rpartition("/")[2]])
        if choices := schema.get("oneOf") or schema.get("anyOf"):
            first = next(choice for choice in choices if choice.get("type") != "null")
            return self._resolved(first) | {name: schema[name] for name in schema.keys() & {"examples"}}
        if isinstance(schema.get("type"), list):
            return schema | {"type": next(kind for kind in schema["type"] if kind != "null")}
        return schema


def filled(body, raw):
    """Encode a body with `raw`, which need not be JSON, in its slot."""
    return json.dumps(body).encode().replace(json.dumps(SLOT).encode(), raw)
