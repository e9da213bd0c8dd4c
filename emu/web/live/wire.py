"""Turns values into the JSON that the page reads."""

import json
from base64 import b64encode
from collections.abc import Mapping

State = dict[str, object]  # page/types.d.ts lists its items


def to_json(value: object) -> str:
    """Write a named tuple as an object, and bytes as base64."""
    return json.dumps(_plain(value))


def _plain(value: object) -> object:
    if isinstance(value, bytes):
        return b64encode(value).decode()
    if isinstance(value, dict):
        return {key: _plain(item) for key, item in value.items()}
    if isinstance(value, tuple) and hasattr(value, "_asdict"):
        return _plain(value._asdict())
    if isinstance(value, tuple | list):
        return [_plain(item) for item in value]
    return value


class Changes:
    """Remembers what the page was last sent, so that it is sent only what differs."""

    def __init__(self) -> None:
        self._sent: State = {}

    def among(self, state: Mapping[str, object]) -> State:
        changed = {key: value for key, value in state.items() if self._sent.get(key, self) != value}
        self._sent |= changed
        return changed

    def forget(self, key: str) -> None:
        self._sent.pop(key, None)
