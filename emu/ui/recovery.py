"""Recovery copies of unsaved programs, in the user's own folder.

Each sitting has a file of its own, and holds a lock beside it. The system frees the lock however the process
ends, so a file whose lock is free was abandoned.

A copy is JSON, with `version`, `name` and `program`, which is the listing as text.
"""

import json
import os
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from uuid import uuid4

from filelock import FileLock
from platformdirs import user_state_path

from emu.host.files import write_whole
from emu.session.front_end import Draft

VERSION = 1


class RecoveryFolder:
    def __init__(self) -> None:
        self._folder = _folder()
        self._ours = self._folder / f"{uuid4().hex}.json"
        self._lock = _lock_of(self._ours)

    def keep(self, name: str, text: str) -> None:
        if not text:
            self._ours.unlink(missing_ok=True)  # first, or for a moment it would look abandoned
            self._lock.release(force=True)
            _remove(self._ours)
            return
        self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        self._lock.acquire()
        write_whole(self._ours, json.dumps({"version": VERSION, "name": name, "program": text}).encode())

    def abandoned(self) -> list[Draft]:
        """List them, newest first. A file that is damaged, or from a later release, is left alone."""
        found = []
        for path in self._folder.glob("*.json") if os.access(self._folder, os.R_OK) else ():
            with suppress(OSError, ValueError, LookupError, TypeError), _lock_of(path):
                stored, changed = json.loads(path.read_bytes()), path.stat().st_mtime
                if stored["version"] == VERSION:
                    when = f"{datetime.fromtimestamp(changed):%d %b at %H:%M}"
                    found.append(
                        (changed, Draft(path.name, str(stored["name"]), when, str(stored["program"])))
                    )
        return [draft for _, draft in sorted(found, reverse=True)]

    def discard(self, draft: Draft) -> None:
        _remove(self._folder / draft.identity)


class NotebookFolder:
    """Keeps each text in a file, in a folder among the recovery copies."""

    def read(self, name: str) -> str | None:
        try:
            return self._path(name).read_text(encoding="utf-8", errors="replace")
        except FileNotFoundError:
            return None
        except OSError:
            return ""  # there may be something there, which must not be replaced

    def write(self, name: str, text: str) -> None:
        _folder().mkdir(mode=0o700, parents=True, exist_ok=True)
        self._path(name).parent.mkdir(exist_ok=True)
        write_whole(self._path(name), text.encode())

    def _path(self, name: str) -> Path:
        return _folder() / "notebook" / f"{name}.json"


def _folder() -> Path:
    return Path(os.environ.get("APPLESOFT_RECOVERY") or user_state_path("applesoft", False) / "recovery")


def _lock_of(path: Path) -> FileLock:
    """Return a lock that raises an OSError at once if it is held."""
    return FileLock(path.with_suffix(".lock"), timeout=0)


def _remove(path: Path) -> None:
    path.unlink(missing_ok=True)
    path.with_suffix(".lock").unlink(missing_ok=True)
