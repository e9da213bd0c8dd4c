"""Plants damage in the recorded programs, and counts how much of it the checker finds."""

import random
import re
from collections import Counter
from functools import cache

from emu.listing import read_listing
from emu.scans import check, repair
from tests.support import ROOT, recordings

NOT_CODE = re.compile(r'^ *\d+|"[^"\n]*"?|REM.*|DATA[^:\n]*', re.MULTILINE)
NUMBER = r"(?<![A-Z\d.])\d+"
NAME = r"(?<![A-Z\d])(?!IF|TO|ON|AT|OR|FN|GR|PR#|IN#)[A-Z][A-Z\d]?(?![A-Z\d])"
KEYWORD = r"\b(PRINT|INPUT|GOTO|GOSUB|RETURN|NEXT|THEN|POKE|PEEK|HOME|FOR|VTAB|HTAB|HPLOT|INT|LEN)\b"


@cache
def sound_programs():
    """Those that the ROM ran without an error, and that trap none."""
    cases = recordings("language", "reports", "bench")
    texts = [case["listing"] for case in cases if case["stop"] != "error" and "ONERR" not in case["listing"]]
    return [*texts, (ROOT / "basic" / "undercut.bas").read_text()]


def in_code(pattern, text):
    return list(re.finditer(pattern, NOT_CODE.sub(lambda found: "~" * len(found[0]), text)))


def replacing(pattern, change):
    """Damage that changes one place in the code. Each choice is a list of edits."""

    def choices(text):
        edits = [(*found.span(), change(found[0])) for found in in_code(pattern, text)]
        return [[(start, end, new)] for start, end, new in edits if new != text[start:end]]

    return choices


def renamed(text, name, new):
    return [(*found.span(), new) for found in in_code(NAME + r"(?![$%(])", text) if found[0] == name]


def variables(text):
    return sorted({found[0] for found in in_code(NAME + "(?= ?=)", text)})


def hidden_keywords(text):
    names = ("SCORE", "TOTAL", "COST", "NOTE", "LETTER", "REMAIN", "DIFF", "RATE", "MONEY", "HAND")
    return [renamed(text, name, new) for name in variables(text) for new in names]


def keywords_across_spaces(text):
    return [renamed(text, found[0], "ZA") for found in in_code(NAME + "(?= THEN)", text)]


def shared_names(text):
    names = variables(text)
    return [renamed(text, a, "ZIP") + renamed(text, b, "ZINC") for a in names for b in names if a < b]


def letters_in_data(text):
    statements = re.finditer(r"DATA[-\d., ]+$", text, re.MULTILINE)
    places = [at for found in statements for at in range(*found.span()) if text[at] in "01"]
    return [[(at, at + 1, "Ol"[int(text[at])])] for at in places]


def letters_in_line_numbers(text):
    return [[(found.end() - 1, found.end(), "O")] for found in re.finditer(r"^\d+0(?= )", text, re.MULTILINE)]


def lost_quotes(text):
    return [
        [(found.end() - 1, found.end(), "")]
        for found in re.finditer(r'"[^"\n]*"', text)
        if text[found.end() :][:1].strip()
    ]


DAMAGE = {
    "`:` for `;`": replacing(";", lambda _: ":"),
    "`;` for `:`": replacing(":", lambda _: ";"),
    "`;` lost before HTAB": replacing(r";(?= ?: ?HTAB)", lambda _: ""),
    "O for 0": replacing(NUMBER, lambda digits: digits.replace("0", "O", 1)),
    "I for 1": replacing(NUMBER, lambda digits: digits.replace("1", "I", 1)),
    "l for 1": replacing(NUMBER, lambda digits: digits.replace("1", "l", 1)),
    "O or l in DATA": letters_in_data,
    "O in a line's own number": letters_in_line_numbers,
    "0 or 1 in a keyword": replacing(KEYWORD, lambda word: word.replace("O", "0", 1).replace("I", "1", 1)),
    "Letter lost from a keyword": replacing(KEYWORD, lambda word: word[:2] + word[3:]),
    "Bracket lost": replacing(r"\)", lambda _: ""),
    "Closing quote lost": lost_quotes,
    "`$` lost": replacing(r"\$", lambda _: ""),
    "Target line missing": replacing(r"(?:GOTO|GOSUB|THEN) ?\d+", lambda jump: jump[:-1] + "7"),
    "Keyword hidden in a name": hidden_keywords,
    "Keyword across a space": keywords_across_spaces,
    "Two names, one variable": shared_names,
    "Variable never set": replacing(rf"(?<=[-+*/] ){NAME}", lambda _: "ZQ"),
    "Something the interpreter lacks": replacing(r"\bHOME\b", lambda _: "CALL 53248"),
}


def plant(text, edits):
    """The damaged text, and the numbers that its damaged lines have."""
    rows = {text.count("\n", 0, start) for start, _, _ in edits}
    for start, end, new in sorted(edits, reverse=True):
        text = text[:start] + new + text[end:]
    return text, {int(re.match(r"[\d ]+", text.split("\n")[row])[0].replace(" ", "")) for row in rows}


@cache
def alarms(text):
    return {(finding.line, finding.message) for finding in check(read_listing(text))}


def trials(kind, count):
    choices = [(text, edits) for text in sound_programs() for edits in DAMAGE[kind](text) if edits]
    for text, edits in random.Random(kind).sample(choices, min(count, len(choices))):
        yield text, *plant(text, edits)


def measure(kind, count):
    """How many slips were planted, found on their own line, repaired, and repaired wrongly."""
    tally = Counter()
    for text, damaged, lines in trials(kind, count):
        listing = read_listing(damaged)
        findings = check(listing)
        tally["planted"] += 1
        tally["found"] += any(
            each.line in lines and (each.line, each.message) not in alarms(text) for each in findings
        )
        if any(each.repair for each in findings):
            wanted = damaged.replace("ZA THEN", "(ZA) THEN") if "space" in kind else text
            right = read_listing(repair(listing).data).lines == read_listing(wanted).lines
            tally["repaired" if right else "wrongly"] += 1
    return tally


def false_alarms():
    findings = [(text, each) for text in sound_programs() for each in check(read_listing(text))]
    return Counter(f"{finding.severity} {finding.kind}" for _, finding in findings), len(
        {text for text, _ in findings}
    )
