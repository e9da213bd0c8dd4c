import os
import signal
import subprocess
import sys

import pytest

pytestmark = pytest.mark.skipif(os.name == "nt", reason="Windows ends a process without asking it")

# The signal comes between the writing of a file's draft and its renaming.
COMMAND = """
import os, pathlib, signal, sys
from emu.cli import main
ending = signal.Signals[sys.argv[1]]
signal.signal(ending, signal.Handlers[sys.argv[2]])
replace = pathlib.Path.replace
pathlib.Path.replace = lambda *paths: (os.kill(os.getpid(), ending), replace(*paths))
sys.exit(main(["list", "rocket", "-o", "out.bas"]))
"""


def ended_by(folder, name, handler):
    status = subprocess.run(
        [sys.executable, "-c", COMMAND, name, handler], cwd=folder, check=False
    ).returncode
    return status, [path.name for path in folder.iterdir()]


@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP"])
def test_a_signal_in_the_middle_of_a_write_leaves_no_draft(tmp_path, name):
    assert ended_by(tmp_path, name, "SIG_DFL") == (128 + signal.Signals[name], [])


def test_a_hangup_is_still_ignored_under_nohup(tmp_path):
    assert ended_by(tmp_path, "SIGHUP", "SIG_IGN") == (0, ["out.bas"])
