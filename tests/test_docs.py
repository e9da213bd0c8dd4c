"""Runs the examples in the README and the docs.

Each line of an `sh` block must exit 0, or as its `# exits N` says. A `text` block straight after it must be
in what it prints, with `...` for rows left out. `python` and `pycon` blocks are run too. A `bash` block needs
a window, a ROM or minutes, and is not.
"""

import doctest
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from emu.interpreter.entry_points import ENTRY_POINTS
from tests.support import ROOT, run

PAGES = [ROOT / "README.md", ROOT / "roms" / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
BLOCK = re.compile(r"^( *)```(\w*)\n(.*?)^\1```$", re.MULTILINE | re.DOTALL)
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))


def examples(page):
    """Each block to run or to check, with its language. A sample of output has the language "printed"."""
    text = re.sub(r"(?ms)(^```sh\n[^`]*```\n\n```)text", r"\1printed", page.read_text(encoding="utf-8"))
    return [
        (language, re.sub(f"(?m)^{indent}", "", code))
        for indent, language, code in BLOCK.findall(text)
        if language in ("sh", "printed", "python", "pycon")
    ]


def run_commands(code):
    """Run each line, and return what the last one printed."""
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    for command in code.replace("\\\n", "").strip().splitlines():
        expected = re.search(r"# exits (\d+)", command)
        done = subprocess.run(
            command,
            shell=True,
            env=os.environ | {"PATH": path},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            timeout=300,
        )
        assert done.returncode == (int(expected[1]) if expected else 0), (command, done.stdout, done.stderr)
        assert "Traceback" not in done.stderr, command
    return done.stderr + done.stdout


@pytest.mark.skipif(os.name == "nt", reason="the examples are for a POSIX shell")
@pytest.mark.parametrize("page", list(filter(examples, PAGES)), ids=lambda page: page.name)
def test_the_examples_run(page, tmp_path, monkeypatch):
    for folder in ("basic", "examples"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    monkeypatch.chdir(tmp_path)
    names = {"__name__": "example"}
    for language, code in examples(page):
        if language == "sh":
            printed = run_commands(code)
        elif language == "printed":
            assert re.search(".*".join(map(re.escape, code.split("...\n"))), printed, re.DOTALL), printed
        elif language == "python":
            exec(compile(code, str(page), "exec"), names)
        else:
            session = doctest.DocTestParser().get_doctest(code, names, page.name, str(page), 0)
            assert (
                not doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(session, clear_globs=False).failed
            )
            names = session.globs


@each_page
def test_the_links_lead_somewhere(page):
    prose = BLOCK.sub("", page.read_text(encoding="utf-8"))
    for target in re.findall(r"\]\((?!https?:)([^)\s]+)\)", re.sub(r"`[^`\n]*`", "", prose)):
        name, _, anchor = target.partition("#")
        linked = page.parent / name if name else page
        assert linked.exists(), target
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", linked.read_text(encoding="utf-8"))
            assert anchor in [re.sub(r"[^\w -]", "", text.lower()).replace(" ", "-") for text in headings], (
                target
            )


def test_the_readme_lists_every_page():
    readme = (ROOT / "README.md").read_text(encoding="utf-8")
    paths = [page.relative_to(ROOT).as_posix() for page in PAGES[1:]]
    assert [path for path in paths if f"({path})" not in readme] == []


def test_the_pages_that_the_code_names_exist():
    folders = ("emu", "pyundercut", "difftest", "benchmarks", "tests")
    sources = (path.read_text(encoding="utf-8") for name in folders for path in (ROOT / name).rglob("*.py"))
    named = {page for source in sources for page in re.findall(r"docs/[\w/-]+\.md", source)}
    assert named
    assert [page for page in named if not (ROOT / page).exists()] == []


def test_every_picture_is_used():
    text = "".join(page.read_text(encoding="utf-8") for page in PAGES)
    assert [path.name for path in (ROOT / "docs/images").iterdir() if f"/{path.name})" not in text] == []


def test_the_listed_entry_points_are_those_on_offer():
    section = (
        (ROOT / "docs/reference/differences.md").read_text(encoding="utf-8").partition("## Entry points")[2]
    )
    listed = re.findall(r"`\$(\w{4})`(?: \((?:`CALL )?(-?\d+))?", section)
    assert {int(address, 16) for address, _ in listed} == ENTRY_POINTS.keys()
    assert all(int(call) % 0x10000 == int(address, 16) for address, call in listed if call)


def test_the_table_of_numerical_quirks_is_true(machine):
    page = (ROOT / "docs/reference/numbers.md").read_text(encoding="utf-8")
    rows = re.findall(r"(?m)^\| `(.*PRINT.*)` \| `(.*?)` \|", page)
    assert len(rows) > 5
    assert [(code, run(machine, f"10 {code}").output.strip()) for code, _ in rows] == rows
