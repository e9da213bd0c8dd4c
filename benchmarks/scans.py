"""How much of a real scanner's damage does `check` find, and does `repair` ever make things worse?

    python -m benchmarks.scans [LISTING...] [--keep FOLDER] [--missed] [--passes]

Each listing is printed in two fonts and read back with tesseract, which must be installed, as must the fonts.
With no listing named, it uses the whole programs of this repository.

--passes switches off each of the loader's and the checker's passes in turn, and prints what changes. A pass
*wins* each row that is loaded otherwise, and each finding that goes or is worded otherwise, without it.
"""

import argparse
import json
import shutil
import sys
from collections import Counter
from collections.abc import Iterator
from contextlib import ExitStack
from difflib import SequenceMatcher, get_close_matches
from functools import cache
from itertools import product
from pathlib import Path
from typing import Any, NamedTuple
from unittest.mock import patch

from benchmarks.scanner import FONTS, scan
from emu.applesoft.lexer import QUOTED, masked, zones_before
from emu.applesoft.tokens import QUOTE, Zone
from emu.errors import InputError
from emu.host.progress import Progress
from emu.listing import Listing, layouts, page
from emu.listing.program import split_number, typed_body
from emu.scans import Finding, check, passes, read_scan, repair

ROOT = Path(__file__).parent.parent
PASSES: list[dict[str, Any]] = [page.PASSES, layouts.LAYOUTS, passes.CURES, *passes.RULES]
_WORDS = (*QUOTED, Zone.REMARK)
_COSTS = ("refused", "damaged", "flagged", "false alarms", "repaired", "harmed")


class Outcome(NamedTuple):
    """Says what became of one line of a listing."""

    printed: str
    scanned: list[str]  # empty if the line was lost, or joined to another
    damaged: bool
    flagged: bool
    repaired: bool  # wholly
    harmed: bool


@cache
def code(row: str) -> bytes:
    """Reduce a line to its number and its code. The words in strings and remarks cannot be checked."""
    number, text = split_number(row) or (-1, row)
    body = typed_body(text)
    zoned = zip(body, zones_before(body), strict=False)
    kept = bytes(byte for byte, zone in zoned if zone not in _WORDS or (zone in QUOTED and byte == QUOTE))
    return b"%d " % number + kept.replace(b" ", b"")


def _checked(scanned: str) -> tuple[Listing, list[Finding]]:
    return (listing := read_scan(scanned)), check(listing)


def outcomes(printed: str, scanned: str) -> Iterator[Outcome]:
    listing, findings = _checked(scanned)
    flagged = {finding.text for finding in findings}
    originals = printed.splitlines()
    before = _by_original(listing.typed, originals)
    after = _by_original(read_scan(repair(listing).data).typed, originals)
    for line, rows, mended in zip(originals, before, after, strict=True):
        was, now = _distance(line, rows), _distance(line, mended)
        is_changed = list(map(code, rows)) != list(map(code, mended))
        is_flagged = not flagged.isdisjoint(rows)
        yield Outcome(line, rows, was > 0, is_flagged, was > 0 == now, is_changed and now >= was)


def _by_original(rows: tuple[str, ...], originals: list[str]) -> list[list[str]]:
    """Group the rows by original line: by their number if no other row has it, or else by likeness."""
    indexes = {_number(line): index for index, line in enumerate(originals)}
    claims = Counter(map(_number, rows))
    squeezed = [line.replace(" ", "") for line in originals]
    groups: list[list[str]] = [[] for _ in originals]
    for row in rows:
        if claims[_number(row)] == 1 and _number(row) in indexes:
            groups[indexes[_number(row)]].append(row)
            continue
        [likest] = get_close_matches(row.replace(" ", ""), squeezed, n=1, cutoff=0)
        groups[squeezed.index(likest)].append(row)
    return groups


def _number(row: str) -> str:
    return row.split()[0]


def _distance(line: str, rows: list[str]) -> int:
    """Count the characters of code in which some rows differ from a line."""
    if list(map(code, rows)) == [code(line)]:
        return 0
    right, seen = (_spelled(each) for each in ([line], rows))
    same = sum(
        block.size for block in SequenceMatcher(None, right, seen, autojunk=False).get_matching_blocks()
    )
    return max(len(right) + len(seen) - 2 * same, 1)


def _spelled(rows: list[str]) -> str:
    return "".join(masked(row, _WORDS).upper() for row in rows).replace('"', "").replace(" ", "")


def own_listings() -> dict[str, str]:
    patterns = ("basic/*.bas", "examples/orchard.bas", "benchmarks/programs/*.bas")
    paths = [
        path for pattern in patterns for path in sorted(ROOT.glob(pattern)) if "variant" not in path.name
    ]
    cases = map(json.loads, (ROOT / "tests/data/recordings/language.jsonl").read_text("utf-8").splitlines())
    recorded = {case["name"][6:]: case["listing"] for case in cases if case["name"].startswith("whole/")}
    return {path.stem: path.read_text("utf-8") for path in paths} | recorded


def _scanned(name: str, listing: str, font: str, folder: Path | None) -> str:
    if folder is None:
        return scan(listing, font)
    if not (path := folder / f"{name}.{font}.txt").exists():
        folder.mkdir(parents=True, exist_ok=True)
        path.write_text(scan(listing, font), "utf-8")
    return path.read_text("utf-8")


def _tally(name: str, printed: str, scanned: str, show_misses: bool = False) -> Counter[str]:
    try:
        found = list(outcomes(printed, scanned))
    except InputError as error:
        print(f"{name}: {error}", file=sys.stderr)
        return Counter(pages=1, refused=1)
    tally = Counter(pages=1)
    for line in found:
        tally.update(lines=1, damaged=line.damaged, repaired=line.repaired, harmed=line.harmed)
        tally["flagged" if line.damaged else "false alarms"] += line.flagged
        if show_misses and (line.harmed or (line.damaged and not line.flagged)):
            verdict = "harmed" if line.harmed else "missed"
            print(f"{verdict} in {name}:", line.printed, *line.scanned, sep="\n  ", file=sys.stderr)
    return tally


def _results(scanned: str) -> set[object]:
    try:
        listing, findings = _checked(scanned)
    except InputError:
        return set()
    return {*listing.typed, *findings}


def _watched(name: str, run: Any, acted: set[str]) -> Any:
    """Wrap a pass, so that it notes when it proposes anything or changes a page's rows."""

    def watching(subject: Any, *others: Any) -> list[object]:
        rows = getattr(subject, "rows", None)
        proposed = list(run(subject, *others) or ())
        acted.update([name] if proposed or rows != getattr(subject, "rows", None) else [])
        return proposed

    return watching


def without_each_pass(name: str, printed: str, scanned: str) -> Iterator[tuple[str, Counter[str]]]:
    """Yield each pass that acts on a scanned page, with its wins and how the tally changes without it."""
    acted: set[str] = set()
    with ExitStack() as stack:
        for table in PASSES:
            stack.enter_context(patch.dict(table, {key: _watched(key, table[key], acted) for key in table}))
        results, tally = _results(scanned), _tally(name, printed, scanned)
    for table, key in product(PASSES, acted):
        if key in table:
            with patch.dict(table, {key: lambda *_: ()}):
                if (without := _results(scanned)) != results:
                    change = _tally(name, printed, scanned) + Counter(wins=len(results - without))
                    change.subtract(tally)
                    yield key, change


def _print_passes(pages: list[tuple[str, str, str]]) -> None:
    changes = {key: Counter[str]() for table in PASSES for key in table}
    with Progress("pages", total=len(pages)) as progress:
        for each in pages:
            for key, change in without_each_pass(*each):
                changes[key].update(change)
            progress.advance()
    print("\n| Without | Wins | Refused | Damaged | Flagged | Sound but flagged | Repaired | Harmed |")
    print("|---|" + "--:|" * 7)
    for key, change in changes.items():
        print(f"| {key}", change["wins"], *(f"{change[cost]:+}" for cost in _COSTS), sep=" | ", end=" |\n")


def _row(font: str, tally: Counter[str]) -> str:
    share = tally["flagged"] / max(tally["damaged"], 1)
    cells = [font, *(tally[key] for key in ("pages", "refused", "lines", "damaged"))]
    cells += [f"{tally['flagged']} ({share:.0%})", tally["false alarms"], tally["repaired"], tally["harmed"]]
    return "| " + " | ".join(map(str, cells)) + " |"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("listings", nargs="*", type=Path, metavar="LISTING", help="a plain, sound listing")
    parser.add_argument("--keep", type=Path, metavar="FOLDER", help="keep the scans here, and use them again")
    parser.add_argument("--missed", action="store_true", help="show each line that was missed or harmed")
    parser.add_argument("--passes", action="store_true", help="measure each pass by switching it off")
    args = parser.parse_args()
    if not shutil.which("tesseract"):
        parser.error("tesseract is not installed")
    listings = {path.stem: path.read_text("utf-8") for path in args.listings} or own_listings()
    tallies: dict[str, Counter[str]] = {font: Counter() for font in FONTS}
    pages = []
    with Progress("pages", total=len(FONTS) * len(listings)) as progress:
        for font, (name, listing) in product(FONTS, listings.items()):
            pages.append((name, listing, _scanned(name, listing, font, args.keep)))
            tallies[font] += _tally(*pages[-1], args.missed)
            progress.advance()
    total = tallies["Both"] = sum(tallies.values(), Counter[str]())
    print("| Font | Pages | Refused | Lines | Damaged | Flagged | Sound but flagged | Repaired | Harmed |")
    print("|---|" + "--:|" * 8)
    print(*(_row(font, tally) for font, tally in tallies.items()), sep="\n")
    if args.passes:
        _print_passes(pages)
    return int(bool(total["refused"] or total["harmed"]))


if __name__ == "__main__":
    sys.exit(main())
