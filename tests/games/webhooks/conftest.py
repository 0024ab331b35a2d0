from types import SimpleNamespace

import pytest

from accounts.lib import http_client
from tests.support.receiver import Receiver


@pytest.fixture
def receiver():
    with Receiver() as running:
        yield running


@pytest.fixture(autouse=True)
def network(monkeypatch, receiver):
    """No name is really looked up, and whatever is dialled, the line goes to our receiver."""
    fake = SimpleNamespace(names={"hooks.test": ["127.0.0.1"]}, asked=[], dialled=[])
    real = http_client.connect

    def resolve(host, port):
        fake.asked.append(host)
        if host not in fake.names:
            raise OSError("Name or service not known")
        return fake.names[host]

    def connect(address, port, seconds):
        fake.dialled.append(address)
        return real("127.0.0.1", receiver.port, seconds)

    monkeypatch.setattr(http_client, "resolve", resolve)
    monkeypatch.setattr(http_client, "connect", connect)
    return fake


@pytest.fixture
def hook_for(settings):
    """Adds a hook that the operator's setting lets through, and answers as the API did."""
    settings.WEBHOOK_NETWORKS = ["127.0.0.1/32"]

    def add(owner, *topics, **follows):
        body = {"url": "http://hooks.test/in?key=k3y", "topics": topics or ["match.finished"]}
        response = owner.post("webhooks/", body | follows)
        assert response.status_code == 201, response.json()
        return response.json()

    return add
