"""Measures the page's size, its start, the interpreter's speed in it, and its frame rate.

    python -m benchmarks.web

It needs npm, Chromium and the `web` extra. Each time is the best of a few runs.
"""

import gzip
import os
import sys
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import geometric_mean

from playwright.sync_api import Browser, Page

from benchmarks.web import workload
from benchmarks.web.browser import WATCHER, Probe, chromium, served
from emu import shipped
from emu.web.bundle import build, downloads, output
from emu.web.live import links
from pyundercut.web.site import site

_REPEATS = 3
_SECONDS_OF_FRAMES = 5
_HERE = Path(__file__).parent
_BARE_PAGE = b"""<script>
new Worker("bare.js", {type: "module"}).onmessage = () => self.readyAt = performance.now();
</script>"""

_tell = partial(print, file=sys.stderr)


def main() -> None:
    bundle = build(site(with_champion=False), None, _tell)
    files = output.site_files(bundle)
    print(f"Site, gzipped: {sum(len(gzip.compress(data)) for data in files.values()) / 1e6:.2f} MB")
    print(f"One file: {len(output.one_file(bundle)) / 1e6:.2f} MB")
    with chromium() as browser, served(files) as ours, served(_bare_site()) as bare:
        print(f"Chromium {browser.version}, {os.cpu_count()} cores")
        _compare_starts(browser, ours, bare)
        _compare_speeds(browser, ours)
        for name in "undercut", "string-art", "sunset":
            _count_frames(browser, ours, name)


def _bare_site() -> dict[str, bytes]:
    runtime, _ = downloads.npm_packages(None, _tell)
    files = {path.name: path.read_bytes() for path in runtime.iterdir() if path.is_file()}
    own = {"index.html": _BARE_PAGE, "bare.js": (_HERE / "bare.js").read_bytes()}
    return files | own


def _processor_seconds(browser: Browser, work: Callable[[], object]) -> float:
    """Return the processor time that all of the browser's processes spend during some work."""
    session = browser.new_browser_cdp_session()

    def spent() -> dict[int, float]:
        return {
            each["id"]: each["cpuTime"] for each in session.send("SystemInfo.getProcessInfo")["processInfo"]
        }

    before = spent()
    work()
    return sum(seconds - before.get(process, 0) for process, seconds in spent().items())


def _new_page(browser: Browser) -> Page:
    page = browser.new_page(viewport={"width": 1280, "height": 720}, service_workers="block")
    page.set_default_timeout(120_000)
    page.add_init_script(path=WATCHER)
    return page


def _open(page: Page, address: str, moment: str = "watcher.firstFrameAt") -> None:
    page.goto(address)
    page.wait_for_function(moment, polling=50)


def _start(browser: Browser, address: str, moment: str) -> tuple[float, float]:
    """Return the seconds on the clock, and those of the processor, that a page takes with an empty cache."""
    with _new_page(browser) as page:
        processor = _processor_seconds(browser, partial(_open, page, address, moment))
        return page.evaluate(moment) / 1000, processor


def _compare_starts(browser: Browser, ours: str, bare: str) -> None:
    runs = [
        (*_start(browser, ours, "watcher.firstFrameAt"), *_start(browser, bare, "self.readyAt"))
        for _ in range(_REPEATS)
    ]
    clock, processor, bare_clock, bare_processor = map(min, zip(*runs, strict=True))
    for kind, mine, theirs in ("clock", clock, bare_clock), ("processor", processor, bare_processor):
        print(f"First frame, {kind}: {mine:.2f} s; bare Pyodide {theirs:.2f} s; {mine / theirs:.2f} times")


def _compare_speeds(browser: Browser, address: str) -> None:
    with _new_page(browser) as page:
        _open(page, address)
        page.evaluate("self.requestAnimationFrame = () => 0")  # stops the page's own Apple
        probe = Probe(page, Path(workload.__file__))
        ratios = []
        for path in sorted((_HERE.parent / "programs").glob("*.bas")):
            listings = [path.read_text(encoding="utf-8")]
            if probe.call("run", listings) != workload.run(listings):
                sys.exit(f"{path.name} prints something else in the browser")
            native, in_page = [], []
            for _ in range(_REPEATS):
                began = time.process_time()
                workload.run(listings)
                native.append(time.process_time() - began)
                in_page.append(_processor_seconds(browser, partial(probe.call, "run", listings)))
            ratios.append(min(native) / min(in_page))
            print(f"Speed of {path.stem}: {ratios[-1]:.2f} of native")
        print(f"Speed, geometric mean: {geometric_mean(ratios):.2f} of native")


def _count_frames(browser: Browser, address: str, name: str) -> None:
    """Count the frames while a shipped listing runs at the Apple's own speed, with the inspector open."""
    listing = shipped.listings()[name].read_text(encoding="utf-8")
    program = links.packed(f"{listing}63999 RUN\n")  # or a short one would end before the count does
    with _new_page(browser) as page:
        _open(page, f"{address}#{links.write({'program': program})}")
        page.click("#inspect")
        page.wait_for_timeout(1500)
        reading = "[watcher.frames, performance.now() / 1000]"
        frames, began = page.evaluate(reading)
        processor = _processor_seconds(browser, partial(page.wait_for_timeout, 1000 * _SECONDS_OF_FRAMES))
        later, ended = page.evaluate(reading)
        state = page.inner_text("[data-part=state]").strip()
        print(
            f"Frames of {name} ({state}): {(later - frames) / (ended - began):.1f} a second, "
            f"{1000 * processor / (later - frames):.1f} ms of processor each, in all the browser's processes"
        )


if __name__ == "__main__":
    main()
