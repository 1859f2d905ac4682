"""A recovery key as people see it in a Matrix client: base 58, in groups of four."""

from functools import reduce
from operator import xor

KEY_BYTES = 32
_PREFIX = b"\x8b\x01"
_ALPHABET = "123456789ABCDEFGHJKLMNPQRSTUVWXYZabcdefghijkmnopqrstuvwxyz"
_DIGITS = 48


def write_recovery_key(key: bytes) -> str:
    number = int.from_bytes(_with_prefix_and_parity(key))
    digits = "".join([_ALPHABET[number // 58**place % 58] for place in reversed(range(_DIGITS))])
    return " ".join([digits[start : start + 4] for start in range(0, _DIGITS, 4)])


def read_recovery_key(written: str) -> bytes | None:
    """The key, however it is spaced, or None if it is mistyped."""
    digits = "".join(written.split())
    if len(digits) != _DIGITS or not set(digits) <= set(_ALPHABET):
        return None
    number = reduce(lambda total, digit: total * 58 + _ALPHABET.index(digit), digits, 0)
    key = ((number >> 8) % 256**KEY_BYTES).to_bytes(KEY_BYTES)
    return key if number == int.from_bytes(_with_prefix_and_parity(key)) else None


def _with_prefix_and_parity(key: bytes) -> bytes:
    return _PREFIX + key + bytes([reduce(xor, _PREFIX + key)])
