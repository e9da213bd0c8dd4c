"""Starts Chromium and a server, and runs Python on the very bundle that a page has loaded."""

import json
import os
import shutil
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from threading import Thread
from typing import TYPE_CHECKING, Any

from emu.web.server import Server

if TYPE_CHECKING:
    from playwright.sync_api import Browser, Page

WATCHER = Path(__file__).with_name("watcher.js")  # to add to a page before it loads

_NAMES = ("chromium", "chromium-browser", "google-chrome")
_FLAGS = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-sync"]


def find_chromium() -> str | None:
    names = [os.environ["CHROMIUM"]] if os.environ.get("CHROMIUM") else _NAMES
    return next(filter(None, map(shutil.which, names)), None)


@contextmanager
def chromium() -> Iterator["Browser"]:
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=find_chromium(), args=_FLAGS)


@contextmanager
def served(files: Mapping[str, bytes]) -> Iterator[str]:
    """Serve a site on a free port, and give its address."""
    with Server(files) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield server.url
        finally:
            server.shutdown()


class Probe:
    """A second worker on the bundle of a watched page, with one more module, whose functions it calls."""

    def __init__(self, page: "Page", module: Path) -> None:
        self._page = page
        page.evaluate("source => watcher.startProbe(source)", module.read_text(encoding="utf-8"))

    def call(self, function: str, *values: object) -> Any:
        return json.loads(self._page.evaluate("call => watcher.ask(call)", json.dumps([function, *values])))
