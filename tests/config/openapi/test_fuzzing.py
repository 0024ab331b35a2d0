"""Schemathesis makes requests from the document, good and bad, and judges a real server by it.

`PLAZA_FUZZ=200` tries that many on each route, and `PLAZA_FUZZ_SEED` tries others.
"""

import json
import os
from collections import Counter

import pytest
import requests
import schemathesis
from hypothesis import HealthCheck, Phase, given, seed, settings
from hypothesis import strategies as st
from schemathesis import GenerationMode
from schemathesis.checks import not_a_server_error
from schemathesis.core.failures import FailureGroup
from schemathesis.specs.openapi import checks

from config.openapi.inspector import IF_NONE_MATCH
from tests.support.busy_site import things
from tests.support.contract import closed
from tests.support.server import site

pytestmark = pytest.mark.postgresql_only

EXAMPLES = int(os.environ.get("PLAZA_FUZZ", 12))
SEED = int(os.environ.get("PLAZA_FUZZ_SEED", 1))
CHECKS = [
    not_a_server_error,
    checks.status_code_conformance,
    checks.content_type_conformance,
    checks.response_headers_conformance,
    checks.response_schema_conformance,
]
# Without these the site has no address to call, so nothing can make it connect anywhere.
CALLING_OUT = {"addWebhook", "switchWebhook", "pingWebhook", "addPushSubscription"}
_FILL = "import json; from tests.support.busy_site import fill; print(json.dumps(fill()))"


@pytest.fixture(scope="module")
def busy(tmp_path_factory):
    with site(tmp_path_factory.mktemp("busy"), PLAZA_HOSTS="testserver") as server:
        server.real = json.loads(server.manage("shell", "-v0", "-c", _FILL).stdout)
        yield server
    assert not server.errors(), server.log.read_text()


def operations(document):
    # Django reads this header, and a random one could only hide a body behind a 304.
    for methods in document["paths"].values():
        if IF_NONE_MATCH in (parameters := methods.get("get", {}).get("parameters", ())):
            parameters.remove(IF_NONE_MATCH)
    schema = schemathesis.openapi.from_dict(document)
    found = [result.ok() for result in schema.get_all_operations()]
    safe = [each for each in found if each.definition.raw["operationId"] not in CALLING_OUT]
    assert len(found) - len(safe) == len(CALLING_OUT)
    return sorted(safe, key=lambda each: each.method.upper() != "GET")


def fuzz(server, operation, examples=EXAMPLES):
    """How often each status came."""
    statuses, real = Counter(), things(server.real, operation.path)
    session = requests.Session()
    session.trust_env = False
    good = operation.as_strategy()
    bad = operation.as_strategy(generation_mode=GenerationMode.NEGATIVE)

    content = operation.definition.raw.get("requestBody", {}).get("content", {})
    example = content.get("application/json", {}).get("example")

    @seed(SEED)
    @settings(
        max_examples=examples,
        derandomize=False,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )
    @given(good | bad, st.randoms(use_true_random=False))
    def send(case, chance):
        for name in case.path_parameters or ():
            if name in real and chance.random() < 0.85:
                case.path_parameters[name] = chance.choice(real[name])
        # A body that is random throughout is refused at the door. This one gets further in.
        if example and isinstance(case.body, dict) and chance.random() < 0.6:
            case.body = example | {k: v for k, v in case.body.items() if chance.random() < 0.4}
        response = case.call(
            base_url=server.url,
            session=session,
            headers={"Authorization": f"Bearer {server.real['token']}"},
            timeout=60,
        )
        statuses[response.status_code] += 1
        case.validate_response(response, checks=CHECKS)

    with session:
        send()
    return statuses


def test_no_request_meets_a_500_or_an_answer_that_is_not_described(busy, subtests):
    never_served = set()
    for operation in operations(closed(busy.client().get("schema/"))):
        with subtests.test(operation.label):
            statuses = fuzz(busy, operation)
            print(operation.label, dict(statuses))
            if operation.method.upper() == "GET" and not statuses[200]:
                never_served.add(operation.definition.raw["operationId"])
    # These read what must first be asked for. Whole matches hold them to the document.
    assert never_served <= {"getWebhook", "listDeliveries", "getAnalysis", "getHint"}


def test_an_answer_that_differs_from_the_document_is_caught(busy):
    document = busy.client().get("schema/")
    document["components"]["schemas"]["GameSummary"]["properties"]["title"] = {"type": "integer"}
    [listing] = [each for each in operations(document) if each.path == "/api/v1/games/"]
    with pytest.raises(FailureGroup) as caught:
        fuzz(busy, listing, examples=3)
    assert "is not of type" in str(caught.value.exceptions[0])
