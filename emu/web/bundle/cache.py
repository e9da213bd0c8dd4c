"""Keeps downloads and bytecode between builds, in the user's cache folder."""

import hashlib
import os
import shutil
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from platformdirs import user_cache_path

_KEPT_OF_A_KIND = 6


def cached(kind: str, inputs: Iterable[bytes], fill: Callable[[Path], None]) -> Path:
    """Return the folder that `fill` makes from these inputs. It is called only if there is none yet."""
    shelf = user_cache_path("undercut", appauthor=False) / "web" / kind
    digest = hashlib.sha256(b"".join(hashlib.sha256(each).digest() for each in inputs))
    folder = shelf / digest.hexdigest()[:16]
    if not folder.is_dir():
        shelf.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(dir=shelf, prefix=".") as scratch:
            draft = Path(scratch, "draft")
            draft.mkdir()
            fill(draft)
            with suppress(OSError):  # another build finished first
                draft.rename(folder)
        for old in sorted(shelf.glob("[!.]*"), key=os.path.getmtime)[:-_KEPT_OF_A_KIND]:
            shutil.rmtree(old, ignore_errors=True)
    os.utime(folder)
    return folder
