"""Requests drawn from the OpenAPI schema, valid and not, never give a server error."""

import pytest
import schemathesis
from hypothesis import Phase, given, settings
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import response_schema_conformance

EXAMPLES_PER_OPERATION = 10


@pytest.mark.parametrize("mode", list(schemathesis.GenerationMode))
def test_no_request_gives_a_server_error(server, mode):
    schema = schemathesis.openapi.from_url(f"{server.url}/openapi.json")
    operations = [result.ok() for result in schema.get_all_operations()]
    statuses = set()
    for operation in operations:
        if mode.is_negative and not (operation.body or operation.query):
            continue  # Nothing about it can be invalid.

        @given(operation.as_strategy(generation_mode=mode))
        @settings(max_examples=EXAMPLES_PER_OPERATION, phases=[Phase.generate])
        def ask(case):
            checks = [not_a_server_error, response_schema_conformance]
            statuses.add(case.call_and_validate(checks=checks, timeout=120).status_code)

        ask()
    assert statuses >= ({422} if mode.is_negative else {200, 202})
