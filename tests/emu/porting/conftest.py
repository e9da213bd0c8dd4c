import json
import sys

import pytest

from emu.cli import main


@pytest.fixture
def compare(tmp_path, capsys):
    """Compare a listing with a port, given as Python or as a command. Returns the status and the report."""

    def call(listing, port, *options):
        (tmp_path / "a.bas").write_text(listing, encoding="utf-8")
        site = [] if "--share-rnd" in options else ["-S"]
        command = [sys.executable, *site, "-c", port] if isinstance(port, str) else port
        status = main(["compare", str(tmp_path / "a.bas"), "--jobs", "1", *map(str, options), "--", *command])
        return status, capsys.readouterr().out

    return call


@pytest.fixture
def verdict(compare):
    return lambda *arguments: json.loads(compare(*arguments, "--json")[1])


@pytest.fixture
def kinds(verdict):
    """Give the kind and line of each difference."""
    return lambda *arguments: [(each["kind"], each["line"]) for each in verdict(*arguments)["differences"]]
