import json
import sys

import pytest

from emu.cli import main


class Folder:
    """A listing, a port and their proof, in a folder of their own."""

    def __init__(self, path, capsys):
        self.listing, self.proof, self._capsys = path / "a.bas", path / "a.proof.toml", capsys

    def report(self, listing, port, *options):
        """`port` is Python, or a command. Returns the exit status and what was printed."""
        self.listing.write_text(listing, encoding="utf-8")
        command = [sys.executable, "-c", port] if isinstance(port, str) else map(str, port)
        status = main(["prove", str(self.listing), "--jobs=1", *options, "--", *command])
        printed = self._capsys.readouterr()
        return status, printed.out or printed.err

    def __call__(self, listing, port, *options):
        status, printed = self.report(listing, port, "--json", *options)
        said = json.loads(printed)
        assert status == (said["verdict"] != "proved")
        return said

    def declare(self, text):
        start = self.proof.read_text(encoding="utf-8") if self.proof.exists() else "version = 1\n"
        self.proof.write_text(f"{start}\n{text}\n", encoding="utf-8")


@pytest.fixture
def prove(tmp_path, capsys, monkeypatch):
    monkeypatch.setattr("emu.porting.prove.proving.DEFAULT_EFFORT", 0.3)
    return Folder(tmp_path, capsys)
