"""Each port here starts a child that shares its stdout, so that stream ends only when both have."""

import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from emu import InputError
from emu.host.processes import started
from tests.support import ROOT

CHILD = "import time; print('up', flush=True); time.sleep(90)"
PORT = [sys.executable, "-c", f"import subprocess, sys; subprocess.run([sys.executable, '-c', {CHILD!r}])"]
OWNER = f"""
import signal
import sys
from emu.host.parallel import ordered_map
from emu.host.processes import started

def hold(_):
    with started({PORT!r}, {{}}, stdout=sys.stdout) as port:
        port.wait()

if __name__ == "__main__":
    signal.signal(signal.SIGINT, signal.default_int_handler)  # tests run in the background inherit SIG_IGN
    list(ordered_map(hold, range(2), jobs=int(sys.argv[1])))
"""
ENDINGS = ["SIGTERM"] if sys.platform == "win32" else ["SIGTERM", "SIGHUP", "SIGKILL", "SIGINT"]


def assert_it_ends(stream):
    with stream, ThreadPoolExecutor() as pool:
        pool.submit(stream.read).result(timeout=45)


def test_leaving_the_block_ends_the_port_and_its_child():
    with started(PORT, {}, stdout=subprocess.PIPE) as port:
        assert port.stdout.readline().strip() == b"up"
    assert port.returncode is not None
    assert_it_ends(port.stdout)


@pytest.mark.parametrize("jobs", [1, 2])
@pytest.mark.parametrize("ending", ENDINGS)
def test_they_end_when_we_do(tmp_path, monkeypatch, ending, jobs):
    (tmp_path / "owner.py").write_text(OWNER)
    monkeypatch.setenv("PYTHONPATH", str(ROOT))
    command = [sys.executable, tmp_path / "owner.py", str(jobs)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as owner:
        heard = b""
        while heard.count(b"up") < jobs:
            heard += (line := owner.stdout.readline())
            assert line
        owner.send_signal(getattr(signal, ending))
        assert_it_ends(owner.stdout)


def test_a_port_gets_the_variables_and_keeps_its_exit_status():
    with started([sys.executable, "-c", "import os; exit(int(os.environ['N']))"], {"N": "7"}) as port:
        port.wait()
    assert port.returncode == 7


def test_a_script_on_the_path_is_found_without_its_suffix(tmp_path, monkeypatch):
    name, text = ("seven.cmd", "@exit 7") if sys.platform == "win32" else ("seven", "#!/bin/sh\nexit 7")
    (tmp_path / name).write_text(text)
    (tmp_path / name).chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    with started(["seven"], {}) as port:
        assert port.wait() == 7


def test_a_missing_program_is_refused():
    with (
        pytest.raises(InputError, match="cannot start the port 'no-such-port'"),
        started(["no-such-port"], {}),
    ):
        pass
