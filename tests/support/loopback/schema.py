"""Checking request bodies against Discord's OpenAPI schema, where DISCORD_OPENAPI names a copy of it."""

import json
import os
import re
from functools import cache
from pathlib import Path

from tests.support.loopback.wire import require


@cache
def _validators():
    """By a pattern for "METHOD /path"."""
    if not (path := os.environ.get("DISCORD_OPENAPI")):
        return {}
    from jsonschema import Draft202012Validator

    spec = json.loads(Path(path).read_bytes())
    spec["components"]["schemas"]["SnowflakeType"]["type"] = ["string", "integer"]  # discord.py sends both.
    found = {}
    for route, methods in spec["paths"].items():
        for method, operation in methods.items():
            if "requestBody" in operation and (body := operation["requestBody"]["content"].get("application/json")):
                pattern = re.compile(re.sub(r"\{\w+\}", "[^/]+", f"{method.upper()} {route}"))
                found[pattern] = Draft202012Validator({**body["schema"], "components": spec["components"]})
    return found


def validate(call):
    validator = next((each for pattern, each in _validators().items() if pattern.fullmatch(call.route)), None)
    error = next(validator.iter_errors(call.body), None) if validator else None
    while error:  # In a union, descend into the branch whose "type" matches the body's.
        others = {each.schema_path[0] for each in error.context if [*each.path] == ["type"] or each.validator == "type"}
        inner = [each for each in error.context if each.schema_path[0] not in others]
        require(inner, f"{error.json_path}: {error.validator} {error.validator_value}"[:200])
        error = inner[-1]
