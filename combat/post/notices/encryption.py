"""Web Push's encryption (RFC 8291) and the server's signature (RFC 8292).

pywebpush would do this, but depends on a package that has no wheel.
"""

import os
from collections.abc import Mapping

import msgspec
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.asymmetric.utils import decode_dss_signature
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.kdf.hkdf import HKDF
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from django.utils.http import urlsafe_base64_decode, urlsafe_base64_encode

CURVE = ec.SECP256R1()
RECORD_SIZE = 4096
_LAST_RECORD = b"\x02"


def new_private_key() -> str:
    number = ec.generate_private_key(CURVE).private_numbers().private_value
    return urlsafe_base64_encode(number.to_bytes(32))


def public_key_of(private_key: str) -> str:
    return urlsafe_base64_encode(_point(_load(private_key).public_key()))


def read_public_key(public_key: str) -> ec.EllipticCurvePublicKey:
    """Raises `ValueError` unless it is a point on the curve."""
    return ec.EllipticCurvePublicKey.from_encoded_point(CURVE, urlsafe_base64_decode(public_key))


def encrypt(
    content: bytes, public_key: str, auth: str, *, own_key: str = "", salt: bytes = b""
) -> bytes:
    """A message that only this subscription's browser can read. Key and salt are used once."""
    own, salt = _load(own_key or new_private_key()), salt or os.urandom(16)
    browser = read_public_key(public_key)
    own_point = _point(own.public_key())
    info = b"WebPush: info\0" + _point(browser) + own_point
    shared = own.exchange(ec.ECDH(), browser)
    secret = HKDF(SHA256(), 32, urlsafe_base64_decode(auth), info).derive(shared)
    key = HKDF(SHA256(), 16, salt, b"Content-Encoding: aes128gcm\0").derive(secret)
    nonce = HKDF(SHA256(), 12, salt, b"Content-Encoding: nonce\0").derive(secret)
    header = salt + RECORD_SIZE.to_bytes(4) + len(own_point).to_bytes(1) + own_point
    return header + AESGCM(key).encrypt(nonce, content + _LAST_RECORD, None)


def signed_token(private_key: str, claims: Mapping[str, object]) -> str:
    parts = {"typ": "JWT", "alg": "ES256"}, claims
    signed = ".".join(urlsafe_base64_encode(msgspec.json.encode(part)) for part in parts)
    r, s = decode_dss_signature(_load(private_key).sign(signed.encode(), ec.ECDSA(SHA256())))
    return f"{signed}.{urlsafe_base64_encode(r.to_bytes(32) + s.to_bytes(32))}"


def _load(private_key: str) -> ec.EllipticCurvePrivateKey:
    return ec.derive_private_key(int.from_bytes(urlsafe_base64_decode(private_key)), CURVE)


def _point(key: ec.EllipticCurvePublicKey) -> bytes:
    return key.public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
