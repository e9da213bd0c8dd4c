import os
import stat
import subprocess
import sys
from pathlib import Path

import pytest

from emu import InputError
from emu.host.files import check_outputs, write_whole
from emu.shipped import listings

posix_only = pytest.mark.skipif(os.name == "nt", reason="Windows has no such files")


@pytest.fixture
def old(tmp_path):
    (tmp_path / "old").write_bytes(b"old")
    return tmp_path / "old"


def python(code, *arguments, **streams):
    code = f"import sys; from emu.host.files import *; {code}"
    return subprocess.run([sys.executable, "-c", code, *arguments], stderr=subprocess.PIPE, **streams)


@posix_only
def test_a_write_that_fails_halfway_leaves_the_old_file_and_no_other(old):
    limit = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))"
    done = python(f"{limit}; write_whole(sys.argv[1], bytes(50000))", old)
    assert b"InputError: cannot write" in done.stderr
    assert [(path.name, path.read_bytes()) for path in old.parent.iterdir()] == [("old", b"old")]


@posix_only
@pytest.mark.parametrize("mode", [0o600, 0o755, 0o664])
def test_a_file_keeps_its_mode(old, mode):
    old.chmod(mode)
    write_whole(old, b"new")
    assert (old.read_bytes(), stat.S_IMODE(old.stat().st_mode)) == (b"new", mode)


def test_a_read_only_file_is_refused(old):
    old.chmod(0o444)
    with pytest.raises(InputError, match="it is read-only"):
        write_whole(old, b"new")
    assert old.read_bytes() == b"old"


@posix_only
def test_a_link_is_written_through_and_a_loop_is_refused(old):
    (link := old.with_name("link")).symlink_to(old)
    write_whole(link, b"new")
    assert (link.is_symlink(), old.read_bytes()) == (True, b"new")
    (loop := old.with_name("loop")).symlink_to(loop)
    with pytest.raises(InputError, match=r"cannot write .*loop"):
        write_whole(loop, b"new")


@posix_only
def test_the_longest_name_can_be_written(tmp_path):
    write_whole(tmp_path / ("x" * 255), b"new")
    assert (tmp_path / ("x" * 255)).read_bytes() == b"new"


@posix_only
@pytest.mark.parametrize("name", ["/dev/stdout", "/dev/fd/1"])
def test_a_name_for_stdout_appends_in_order(old, name):
    with old.open("ab") as log:
        python("print(1); write_whole(sys.argv[1], b'2'); print(3)", name, stdout=log)
    assert old.read_bytes() == b"old1\n23\n"


def test_an_input_is_known_under_any_name(old):
    os.link(old, twin := old.with_name("twin"))
    for inputs in ([None, old], [old.parent]):
        with pytest.raises(InputError, match="it is an input"):
            check_outputs([None, twin], inputs)


def test_standard_input_is_an_input(old):
    with old.open() as stdin:
        assert b"it is an input" in python("check_output(Path(sys.argv[1]))", old, stdin=stdin).stderr


def test_two_outputs_cannot_share_a_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(InputError, match="two outputs"):
        check_outputs([Path("new"), tmp_path / "new"], [])


def test_a_shipped_listing_is_an_input_under_its_short_name():
    with pytest.raises(InputError, match="it is an input file"):
        check_outputs([listings()["rocket"]], [Path("rocket")])
