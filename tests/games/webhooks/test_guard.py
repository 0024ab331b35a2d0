"""Every test here runs on `network`, whose resolver and connecting function are replaced."""

import ssl
import threading
from datetime import UTC, datetime

import pytest
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from django.core.exceptions import ImproperlyConfigured

from accounts.lib import allowed_addresses, http_client
from config import environment
from tests.support.cast import refusal

PUBLIC = "11.22.33.44"
NOT_PUBLIC = [
    "127.0.0.1",
    "0.0.0.0",
    "10.1.2.3",
    "172.16.0.9",
    "192.168.7.7",
    "169.254.7.7",
    "100.64.0.7",
    "192.0.0.77",
    "192.0.2.7",
    "198.18.0.7",
    "224.0.0.7",
    "240.0.0.7",
    "255.255.255.255",
    "::",
    "::1",
    "fe80::7",
    "fe80::7%eth0",
    "fc00::7",
    "fec0::7",
    "ff0e::7",
    "::ffff:127.0.0.1",
    "::ffff:10.1.2.3",
    "::10.1.2.3",
    "::ffff:0:10.1.2.3",
    "64:ff9b::10.1.2.3",
    "64:ff9b:1::7",
    "2002:a01:203::7",
    "2001:0:a01:203::7",
    "2001:db8::7",
]


@pytest.fixture(autouse=True)
def _as_by_default(settings):
    settings.WEBHOOK_NETWORKS = ["public"]


@pytest.fixture
def secured(receiver, tmp_path, monkeypatch):
    """The receiver speaks TLS as hooks.test, and is trusted."""
    key, pem = ec.generate_private_key(ec.SECP256R1()), serialization.Encoding.PEM
    name = x509.Name.from_rfc4514_string("CN=hooks.test")
    years = [datetime(year, 1, 1, tzinfo=UTC) for year in (2020, 2120)]
    draft = x509.CertificateBuilder(name, name, key.public_key(), 1, *years)
    draft = draft.add_extension(x509.SubjectAlternativeName([x509.DNSName("hooks.test")]), False)
    public = draft.sign(key, hashes.SHA256()).public_bytes(pem)
    private = key.private_bytes(
        pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()
    )
    (both := tmp_path / "both.pem").write_bytes(public + private)
    context, accept = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER), receiver.get_request
    context.load_cert_chain(both)
    receiver.get_request = lambda: (context.wrap_socket(accept()[0], server_side=True), ("", 0))
    monkeypatch.setattr(
        http_client, "tls", lambda: ssl.create_default_context(cadata=public.decode())
    )


def call(url="https://hooks.test/"):
    return http_client.post(url, {}, b"{}")


def test_a_name_with_any_address_that_is_not_public_is_never_dialled(network):
    for address in NOT_PUBLIC:
        for network.names["hooks.test"] in ([address], [PUBLIC, address]):
            answer = call()
            assert (network.dialled, answer.status) == ([], None), address
            assert "public HTTPS" in answer.text
            assert address not in answer.text


def test_such_an_address_is_refused_when_the_hook_is_made(ada, network):
    urls = [f"https://[{each}]/" if ":" in each else f"https://{each}/" for each in NOT_PUBLIC]
    urls += ["http://hooks.test/", "ftp://hooks.test/", "hooks.test", "https://", "https://[/"]
    urls += ["https://a:b@hooks.test/", "https://hooks.test:0/", "https://hooks.test:99999/"]
    urls += ["https://a..test/", "https://hooks.test/a b", "https://hööks.test/", "https://a\\b/"]
    for url in urls:
        answer = ada.post("webhooks/", url=url, topics=["match.finished"])
        assert refusal(answer) == (400, "invalid"), url
    assert network.asked == network.dialled == []


@pytest.mark.parametrize("address", [PUBLIC, f"64:ff9b::{PUBLIC}", "2a0f:1234::7"])
def test_the_address_that_was_checked_is_the_one_dialled(network, receiver, secured, address):
    network.names["hooks.test"] = [address]
    assert call().status == 200
    assert (network.asked, network.dialled) == (["hooks.test"], [address])
    assert receiver.heard[0][1]["Host"] == "hooks.test"
    network.names["hooks.test"] = ["10.1.2.3"]
    assert (call().status, network.dialled) == (None, [address])


def test_the_certificate_must_be_for_the_name(network, receiver, secured):
    network.names["other.test"] = [PUBLIC]
    assert "CERTIFICATE_VERIFY_FAILED" in call("https://other.test/").text
    assert receiver.heard == []


def test_an_operator_can_allow_a_network_and_plain_http_only_there(network, settings):
    settings.WEBHOOK_NETWORKS = ["public", "10.1.0.0/16"]
    network.names = {"in.test": ["10.1.2.3"], "near.test": ["10.2.2.3"], "out.test": [PUBLIC]}
    assert [call(f"http://{name}/").status for name in network.names] == [200, None, None]
    assert network.dialled == ["10.1.2.3"]


def test_with_no_networks_no_name_is_even_looked_up(network, settings):
    settings.WEBHOOK_NETWORKS = []
    assert (call().status, network.asked) == (None, [])
    with pytest.raises(allowed_addresses.Forbidden):
        allowed_addresses.require_address(PUBLIC, secure=True)


def test_the_setting_is_read_strictly(monkeypatch):
    for text, read in {"": ["public"], "none": [], "public, ::1": ["public", "::1/128"]}.items():
        monkeypatch.setenv("NETWORKS", text)
        assert environment.networks("NETWORKS") == read
    monkeypatch.setenv("NETWORKS", "everywhere")
    with pytest.raises(ImproperlyConfigured, match="everywhere"):
        environment.networks("NETWORKS")


@pytest.mark.usefixtures("hook_for")
class TestAnAllowedReceiver:
    url = "http://hooks.test/"

    def test_is_not_followed_elsewhere_nor_called_by_proxy(self, network, receiver, monkeypatch):
        for name in ("http_proxy", "HTTP_PROXY", "ALL_PROXY"):
            monkeypatch.setenv(name, f"http://127.0.0.1:{receiver.port}")
        receiver.answer(307, header=f"Location: http://127.0.0.1:{receiver.port}/")
        assert not call(self.url).good
        assert (network.asked, len(receiver.heard)) == (["hooks.test"], 1)

    def test_is_read_only_so_far(self, receiver):
        def without_end():
            yield b"HTTP/1.0 200 So\r\n\r\n\0\xff"
            while not receiver.closing.is_set():
                yield b"x" * 4096

        receiver.reply = without_end
        assert call(self.url)[:2] == (200, "\ufffd" + "x" * (http_client.MOST_READ - 2))

    def test_cannot_keep_us_with_a_trickle(self, receiver, monkeypatch):
        def trickle():
            yield b"HTTP/1.0 200 So\r\nSlow: "
            while not receiver.closing.wait(0.02):
                yield b"o"

        receiver.reply = trickle
        monkeypatch.setattr(http_client, "SECONDS", 0.3)
        assert call(self.url)[:2] == (None, "No answer within 0.3 seconds.")

    def test_cannot_keep_us_with_its_name(self, monkeypatch):
        never = threading.Event()
        monkeypatch.setattr(http_client, "resolve", lambda *_: never.wait())
        monkeypatch.setattr(http_client, "SECONDS", 0.1)
        assert call(self.url)[:2] == (None, "No answer within 0.1 seconds.")
        never.set()

    def test_may_talk_nonsense_or_be_unknown(self, receiver):
        receiver.reply = lambda: [b"\0\1 no\r\n\r\n"]
        for url in (self.url, "http://unknown.test/"):
            assert call(url).text.startswith("The call failed")
