"""Holds the bundle that ships, in the browser, to the recordings of a real ROM and real DOS."""

import gzip
import shutil
from pathlib import Path

import pytest

from benchmarks.web.browser import Probe
from emu.listing import read_listing
from emu.web.bundle import bytecode, downloads
from tests.emu.disk.making import empty_prodos_disk
from tests.support import DATA, recordings
from tests.web.visit import Visit

KINDS = {
    "programs": ("language", "reports", "bench", "differences"),
    "numbers": ("numbers",),
    "games": ("undercut",),
    "disks": ("dos",),
}


@pytest.fixture(scope="module")
def probe(browser, one_file):
    page = Visit(browser, one_file.as_uri()).page
    yield Probe(page, Path(__file__).with_name("replays.py"))
    page.context.close()


def test_the_recordings_match(probe):
    assert {kind: probe.call(kind, recordings(*names)) for kind, names in KINDS.items()} == {
        kind: [] for kind in KINDS
    }


def test_a_wrong_recording_would_be_noticed(probe):
    case = recordings("language")[0]
    assert probe.call("programs", [case | {"output": "WRONG"}]) == [case["name"]]


def test_a_prodos_disk_is_written_to(probe):
    assert probe.call("saved_on", empty_prodos_disk().hex()) == ["MINE"]


def test_no_module_lacks_more_than_what_is_left_out_on_purpose(probe):
    assert set(probe.call("unimportable")) <= {"numpy", "numba", "llvmlite", "PIL"}


def test_listings_in_every_form_and_encoding_load(probe):
    files = [path.read_bytes() for path in sorted((DATA / "listings").iterdir())]
    text = '10 PRINT "IT\u2019S"\n'
    files += [
        text.encode(codec) for codec in ("utf-8-sig", "utf-16", "utf-16-be", "utf-32", "cp1252", "mac-roman")
    ]
    assert probe.call("listings", [data.hex() for data in files]) == [
        read_listing(data).image.hex() for data in files
    ]


def test_brackets_in_a_path_do_not_break_the_build(browser, tmp_path, monkeypatch):
    runtime = shutil.copytree(downloads.npm_packages(None, print)[0], tmp_path / "Class (2) [a]" / "pyodide")
    monkeypatch.setattr("emu.web.bundle.cache.user_cache_path", lambda *_, **__: runtime.parent)
    sources = {
        f"emu/{package}__init__.py": b"" for package in ("", "interpreter/", "interpreter/statements/")
    }
    assert b"/app/emu/__init__.pyc" in gzip.decompress(bytecode.compiled(runtime, sources, "emu", {}, print))


def test_the_page_as_one_file_can_be_mailed(one_file):
    assert one_file.stat().st_size <= 10_000_000
