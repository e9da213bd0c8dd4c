"""Find the mistakes in a scanned or typed listing, without running it.

An error is sure to stop the program if it gets that far. A warning marks something that is probably a
mistake. The exit status is 0 if there are no errors, 1 if there are, and 2 if the file is not a listing or
is too big.

--json prints {"findings": [...]}. Each finding has line, severity, message, kind, the line's text, a column
counted from 1, and certain, which is true if `applesoft repair` would correct it.
"""

import argparse
import json

from emu.cli.listings import add_listing_argument, add_lower_case_argument, load, show
from emu.scans import Finding, check, read_scan
from emu.scans.report import describe, tally
from emu.text import counted


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_listing_argument(parser)
    add_lower_case_argument(parser)
    parser.add_argument("--json", action="store_true", help="print the findings as JSON")


def run(args: argparse.Namespace) -> int:
    listing = load(args.file, args.lower_case, read_scan, name=args.name)
    findings = check(listing)
    if args.json:
        print(json.dumps({"findings": [_as_json(finding) for finding in findings]}))
    else:
        certain = sum(finding.repair is not None for finding in findings)
        offer = f"; 'applesoft repair' can make {counted(certain, 'repair')}" if certain else ""
        show("".join(f"{describe(finding)}\n" for finding in findings) + f"{tally(findings)}{offer}\n")
    return int(any(finding.severity == "error" for finding in findings))


def _as_json(finding: Finding) -> dict[str, object]:
    return {
        "line": finding.line,
        "severity": finding.severity,
        "message": finding.message,
        "kind": finding.kind,
        "text": finding.text,
        "column": finding.start + 1,
        "certain": finding.repair is not None,
    }
