"""What the commands refuse, and the server. None of this needs Node or a browser."""

import json
import socket
import sys
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest

from benchmarks.web.browser import served
from emu import InputError
from emu.cli import main as applesoft
from emu.disk import open_disk, read_program
from emu.listing import read_listing
from emu.web.bundle import Site, javascript, programs, python
from pyundercut.cli import main as undercut
from pyundercut.web.site import site


@pytest.fixture
def refusal(tmp_path, monkeypatch, capsys):
    """Runs a command on a computer with no npm and nothing cached, and returns why it refuses."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", "")
    monkeypatch.setattr("emu.web.bundle.cache.user_cache_path", lambda *_, **__: tmp_path / "cache")

    def run(command, *words):
        assert command(["web", *words]) == 2
        return capsys.readouterr().err

    return run


def test_with_no_npm_it_says_what_it_needs(refusal, tmp_path):
    message = refusal(undercut, "-o", "site")
    assert "npm" in message
    assert "--runtime" in message
    assert not (tmp_path / "site").exists()


@pytest.mark.parametrize(
    ("version", "words"),
    [(None, "no package.json"), ("0.27.0", "is version 0.27.0"), ("314.0.8", "checksum")],
)
def test_a_runtime_that_is_not_the_pinned_one_is_refused(refusal, tmp_path, version, words):
    if version:
        (tmp_path / "package.json").write_text(json.dumps({"version": version}), encoding="utf-8")
    (tmp_path / "pyodide.mjs").write_bytes(b"")
    assert words in refusal(undercut, "--runtime", ".", "-o", "page.html")


def test_no_other_page_or_input_is_overwritten(refusal, tmp_path):
    (tmp_path / "index.html").write_bytes(b"<pre>10 PRINT 1</pre>")
    assert "another page" in refusal(undercut, "-o", ".")
    assert "input file" in refusal(applesoft, "index.html", "-o", "index.html")


def test_a_file_that_would_not_load_is_refused_before_the_build(refusal, tmp_path):
    (tmp_path / "photo.png").write_bytes(b"\x89PNG\r\n\x1a\n" + bytes(100))
    assert "photo.png" in refusal(applesoft, "photo.png", "-o", "page.html")
    assert "missing.bas" in refusal(applesoft, "missing.bas", "-o", "page.html")


def test_a_page_never_carries_a_rom(refusal, tmp_path):
    (tmp_path / "mine.rom").write_bytes(bytes(12288))
    assert "never carries" in refusal(applesoft, "mine.rom", "-o", "page.html")


def test_a_folder_goes_into_the_page_as_a_disk_with_all_its_files(tmp_path, monkeypatch):
    sites = []
    monkeypatch.setattr("emu.cli.web.publish", lambda site, *_: sites.append(site) or 0)
    (tmp_path / "HELLO.bas").write_bytes(b"10 PRINT 42\n")
    (tmp_path / "SCORES.txt").write_bytes(b"7\n")
    assert applesoft(["web", str(tmp_path), "-o", "page.html"]) == 0
    disk = open_disk(sites[0].file[1])
    assert [entry.name for entry in disk.catalog()[0]] == ["HELLO", "SCORES"]
    assert read_program(disk, "HELLO").lines == read_listing(b"10 PRINT 42").lines


def test_a_folder_that_is_too_large_for_a_disk_is_refused(refusal, tmp_path):
    (tmp_path / "LONG.txt").write_bytes(b"A LINE\n" * 30_000)
    assert "LONG.txt cannot go on a disk" in refusal(applesoft, ".", "-o", "page.html")


def test_a_tool_that_fails_is_quoted_in_a_few_short_lines(tmp_path):
    noisy = "import sys; sys.exit('x' * 65_000 + '\\nthe reason')"
    with pytest.raises(InputError, match="the reason") as failure:
        programs.run("compile", [sys.executable, "-c", noisy], tmp_path)
    assert len(str(failure.value)) < 500


def test_a_port_that_is_in_use_is_refused(refusal):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "cannot serve on port" in refusal(undercut, "--port", str(taken.getsockname()[1]))


def test_the_server_gives_the_site_to_this_computer_and_nothing_else():
    with served({"index.html": b"page"}) as address:
        assert urlsplit(address).hostname == "127.0.0.1"
        answers = []
        for path in ("/", "/index.html?x", "/../pyproject.toml"):
            connection = HTTPConnection(urlsplit(address).netloc)
            connection.request("GET", path)
            answers.append(connection.getresponse().status)
            connection.close()
    assert answers == [200, 200, 404]


def test_the_bundle_follows_imports_into_libraries_and_leaves_out_the_desktops():
    packages = {place.partition("/")[0] for place in python.sources(site(with_champion=False).module)}
    assert packages >= {"emu", "pyundercut", "py65", "charset_normalizer", "markdown_it", "mdurl"}
    assert packages.isdisjoint(
        {"pygame", "numpy", "PIL", "tqdm", "blessed", "platformdirs", "filelock", "tomlkit"}
    )


def test_the_apples_own_page_has_no_script_of_undercuts():
    names = javascript.modules(Site().script, None)
    assert len(names) > 10
    assert all(name.startswith("emu/web/page/") for name in names)
