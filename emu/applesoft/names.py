"""Variable names, as the two bytes that stand for them in memory."""

from enum import Enum
from functools import lru_cache


class Kind(Enum):
    """The value is the high bits of a name's two bytes."""

    REAL = 0x0000
    STRING = 0x0080
    FUNCTION = 0x8000
    INTEGER = 0x8080


LETTERS = 0x7F7F  # the bits of a key that hold the letters, and not the kind
_KINDS = {kind.value: kind for kind in Kind}  # several times as quick as calling Kind
_SUFFIXES = {Kind.STRING: "$", Kind.INTEGER: "%"}
ELEMENT_SIZES = {Kind.REAL: 5, Kind.STRING: 3, Kind.INTEGER: 2, Kind.FUNCTION: 5}


def kind_of(key: int) -> Kind:
    return _KINDS[key & 0x8080]


@lru_cache
def name_key(name: str) -> int:
    """Return the two bytes of a name such as "SCORE%", of which only two letters count."""
    kind = Kind.STRING if name.endswith("$") else Kind.INTEGER if name.endswith("%") else Kind.REAL
    letters = name.rstrip("$%").upper().encode("ascii", "replace")[:2]
    return int.from_bytes(letters.ljust(2, b"\0")) | kind.value


def key_name(key: int) -> str:
    letters = (key & LETTERS).to_bytes(2).rstrip(b"\0").decode("ascii")
    kind = kind_of(key)
    return f"FN {letters}" if kind is Kind.FUNCTION else letters + _SUFFIXES.get(kind, "")
