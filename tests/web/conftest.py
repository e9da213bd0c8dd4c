import os
import shutil
from importlib.util import find_spec

import pytest

from benchmarks.web.browser import chromium, find_chromium, served
from emu.web.bundle import build, output
from pyundercut.cli import main as undercut
from pyundercut.web.site import site
from tests.web.visit import AXE, Visit


def give_up_without(needs):
    if missing := [name for name, found in needs.items() if not found]:
        give_up = pytest.fail if os.environ.get("REQUIRE_BROWSER") else pytest.skip
        give_up(f"the tests in a browser lack {', '.join(missing)}; see docs/develop/testing.md")


@pytest.fixture(scope="session")
def browser():
    needs = {
        "npm": shutil.which("npm"),
        "Chromium": find_chromium(),
        "Playwright": find_spec("playwright"),
        "axe-core": AXE.exists(),
    }
    give_up_without(needs)
    with chromium() as browser:
        yield browser


@pytest.fixture(scope="session")
def site_files(browser):
    """The whole site, champion and all."""
    return output.site_files(build(site(with_champion=True), None, print))


@pytest.fixture(scope="session")
def hosted(site_files):
    with served(site_files) as address:
        yield address


@pytest.fixture(scope="session")
def one_file(browser, tmp_path_factory):
    path = tmp_path_factory.mktemp("page") / "undercut.html"
    assert undercut(["web", "-o", str(path)]) == 0
    return path


@pytest.fixture
def visit(browser):
    """Opens a page in a browser with nothing stored. An error in its console or an outside request fails."""
    visits = []

    def open_page(address, **options):
        visits.append(Visit(browser, address, **options))
        return visits[-1]

    yield open_page
    for each in visits:
        each.page.context.close()
    assert [fault for each in visits for fault in each.faults] == []
