"""How much of a real scanner's damage does `check` find, and does `repair` ever make things worse?

    python -m benchmarks.scans [LISTING...] [--keep FOLDER] [--missed]

Each listing is printed in two fonts and read back with tesseract, which must be installed, as must the fonts.
With no listing named, it uses the whole programs of this repository.
"""

import argparse
import json
import re
import shutil
import sys
from collections import Counter
from collections.abc import Iterator
from difflib import SequenceMatcher, get_close_matches
from itertools import product
from pathlib import Path
from typing import NamedTuple

from benchmarks.scanner import FONTS, scan
from emu.applesoft.tokens import REM
from emu.errors import InputError
from emu.host.progress import Progress
from emu.listing.program import split_number, typed_body
from emu.scans import check, read_scan, repair

ROOT = Path(__file__).parent.parent
_TEXT = re.compile(rb'"[^"]*"?|%c.*' % REM, re.DOTALL)


class Outcome(NamedTuple):
    """Says what became of one line of a listing."""

    printed: str
    scanned: list[str]  # empty if the line was lost, or joined to another
    damaged: bool
    flagged: bool
    repaired: bool  # wholly
    harmed: bool


def code(row: str) -> bytes:
    """Reduce a line to its number and its code. The words in strings and remarks cannot be checked."""
    number, text = split_number(row) or (-1, row)
    body = _TEXT.sub(lambda found: found[0][:1], typed_body(text))
    return b"%d " % number + body.replace(b" ", b"")


def outcomes(printed: str, scanned: str) -> Iterator[Outcome]:
    listing = read_scan(scanned)
    flagged = {finding.text for finding in check(listing)}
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
    right, seen = (_spelled(each) for each in ([line], rows))
    same = sum(
        block.size for block in SequenceMatcher(None, right, seen, autojunk=False).get_matching_blocks()
    )
    return max(len(right) + len(seen) - 2 * same, list(map(code, rows)) != [code(line)])


def _spelled(rows: list[str]) -> str:
    return "".join(re.sub(r'(?<=")[^"]*"|(?<=REM).*| ', "", row.upper()) for row in rows)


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


def _tally(name: str, printed: str, scanned: str, show_misses: bool) -> Counter[str]:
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
    args = parser.parse_args()
    if not shutil.which("tesseract"):
        parser.error("tesseract is not installed")
    listings = {path.stem: path.read_text("utf-8") for path in args.listings} or own_listings()
    tallies: dict[str, Counter[str]] = {font: Counter() for font in FONTS}
    with Progress("pages", total=len(FONTS) * len(listings)) as progress:
        for font, (name, listing) in product(FONTS, listings.items()):
            tallies[font] += _tally(name, listing, _scanned(name, listing, font, args.keep), args.missed)
            progress.advance()
    total = tallies["Both"] = sum(tallies.values(), Counter[str]())
    print("| Font | Pages | Refused | Lines | Damaged | Flagged | Sound but flagged | Repaired | Harmed |")
    print("|---|" + "--:|" * 8)
    print(*(_row(font, tally) for font, tally in tallies.items()), sep="\n")
    return int(bool(total["refused"] or total["harmed"]))


if __name__ == "__main__":
    sys.exit(main())
