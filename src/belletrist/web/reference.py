"""The API's reference page, from its OpenAPI schema. FastAPI's own loads from another site."""

import json
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Endpoint:
    method: str
    path: str
    description: str
    takes: list[tuple[str, bool, str]]  # A field's name, whether it is required, and its meaning.
    gives: list[str]
    example: str | None


def describe_api(schema: dict[str, Any]) -> dict[str, list[Endpoint]]:
    """Endpoints by the name of their group."""

    def shape(part: Any) -> Any:
        media: Any = next(iter(part.get("content", {}).values()), {})
        named = media.get("schema", {})
        name = named.get("items", named).get("$ref", "").rpartition("/")[2]
        return schema["components"]["schemas"].get(name, {})

    groups: dict[str, list[Endpoint]] = {}
    for path, operations in schema["paths"].items():
        for method, operation in operations.items():
            body = shape(operation.get("requestBody", {}))
            takes = [
                (name, name in body.get("required", ()), field.get("description", ""))
                for name, field in body.get("properties", {}).items()
            ]
            takes += [
                (field["name"], field["required"], field.get("description", ""))
                for field in operation.get("parameters", ())
                if field["in"] == "query"
            ]
            endpoint = Endpoint(
                method.upper(),
                path,
                operation["description"],
                sorted(takes, key=lambda field: not field[1]),
                list(
                    shape(operation["responses"][min(operation["responses"])]).get("properties", ())
                ),
                json.dumps(body["examples"][0]) if "examples" in body else None,
            )
            groups.setdefault(operation["tags"][0], []).append(endpoint)
    return groups
