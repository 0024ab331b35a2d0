"""Self-signed certificates, for the tests' own servers."""

from datetime import UTC, datetime, timedelta
from ipaddress import ip_address

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec


def certificate(folder, address="127.0.0.1"):
    """Writes `fullchain.pem` and `privkey.pem`, and returns their paths."""
    key, now, day = ec.generate_private_key(ec.SECP256R1()), datetime.now(UTC), timedelta(days=1)
    serial = x509.random_serial_number()
    name = x509.Name.from_rfc4514_string(f"CN=test-{serial}")
    signed = (
        x509.CertificateBuilder(name, name, key.public_key(), serial, now - day, now + day)
        .add_extension(x509.SubjectAlternativeName([x509.IPAddress(ip_address(address))]), False)
        .sign(key, hashes.SHA256())
    )
    folder.mkdir(parents=True, exist_ok=True)
    chain, private, pem = (
        folder / "fullchain.pem",
        folder / "privkey.pem",
        serialization.Encoding.PEM,
    )
    chain.write_bytes(signed.public_bytes(pem))
    private.write_bytes(
        key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    )
    return chain, private
