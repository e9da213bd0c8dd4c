"""A command on a pseudo-terminal of 80 by 24, with no display."""

import os
import select
import struct
import subprocess
import sys

import pytest

from tests.support import ROOT


class Terminal:
    def __init__(self, folder, package="emu", *arguments):
        fcntl, self._termios = pytest.importorskip("fcntl"), pytest.importorskip("termios")
        self.ours, self._theirs = os.openpty()
        fcntl.ioctl(self._theirs, self._termios.TIOCSWINSZ, struct.pack("4H", 24, 80, 0, 0))
        self.first_modes, self.shown = self.modes, b""
        self.process = subprocess.Popen(
            [sys.executable, "-c", f"import sys, {package}.cli as cli; sys.exit(cli.main())", *arguments],
            **dict.fromkeys(["stdin", "stdout", "stderr"], self._theirs),
            cwd=folder,
            env=os.environ | {"PYTHONPATH": str(ROOT), "SDL_VIDEODRIVER": "no-such-display"},
        )

    @property
    def modes(self):
        return self._termios.tcgetattr(self._theirs)

    def exchange(self, keys, answer):
        self.shown = b""
        os.write(self.ours, keys)
        while answer not in self.shown:
            assert select.select([self.ours], [], [], 30)[0], self.shown
            self.shown += os.read(self.ours, 1 << 16)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
