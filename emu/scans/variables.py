"""Finds slips in names, such as a variable that nothing sets, or two names that Applesoft takes for one."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import lru_cache

from emu.applesoft.names import LETTERS, Kind, key_name, kind_of, name_key
from emu.applesoft.syntax import Variable
from emu.applesoft.walk import Identity, Use
from emu.scans import dialects, likeness, words
from emu.scans.facts import Facts
from emu.scans.findings import Finding
from emu.scans.source import SourceLine

_MISREAD_POWER = re.compile(r"[A4][2-9]$")
_MOST_MISREADINGS = 3  # of one name; more are taken to be meant


def _written(line: SourceLine, use: Use) -> str:
    return line.text[slice(*line.name_columns(use.variable))]


def _twins(facts: Facts, role: str) -> dict[tuple[str, bool], str]:
    """Index by their shape the names that are used in a role."""
    chosen = [use for _, use in facts.uses if use.role == role]
    return {
        (likeness.rough_shape(use.variable.name), bool(use.subscripts)): use.variable.name for use in chosen
    }


def never_set(facts: Facts) -> Iterator[Finding]:
    """Report reads of what is never set: a misread name wherever it is, and any other only once."""
    twins, known = _twins(facts, "set"), facts.set | facts.unparsed
    reads = [(line, use) for line, use in facts.uses if use.role == "read" and use.identity not in known]
    counts = Counter(use.identity for _, use in reads)
    told: set[Identity] = set()
    for line, use in reads:
        if kind_of(use.variable.key) is Kind.FUNCTION or _follows_digit(line, use.variable):
            continue
        may_be_misread = counts[use.identity] <= _MOST_MISREADINGS or likeness.as_number(use.label)
        slip = _hidden(line, use) or (_misread(line, use, twins) if may_be_misread else None)
        if slip := slip or _power(line, use, facts):
            yield slip
        elif use.identity not in told:
            told.add(use.identity)
            value = "empty" if kind_of(use.variable.key) is Kind.STRING else "0"
            cause = f"{use.label} is read but never set, so it is always {value}"
            yield line.warning("never-set", line.name_columns(use.variable), cause, _hint(line, use, facts))


def _follows_digit(line: SourceLine, variable: Variable) -> bool:
    """Say whether a name is like the O of `PRINT 1O`, which is reported as a slip in the number."""
    glued = line.text[line.start(variable.position) - 1].isdigit() and variable.position > 0
    return glued and likeness.as_number(variable.name) is not None


def _hidden(line: SourceLine, use: Use) -> Finding | None:
    start, end = line.name_columns(use.variable)
    first, stop = max(use.variable.position - 1, 0), use.variable.position + len(use.variable.name) + 1
    for word in words.names_running_on(line, first, stop):
        return line.warning("hidden-keyword", (word.start, word.end), *words.running_on(word))
    for word in _hiding_places(line):
        if word.start <= start and end <= word.end:
            return line.warning("hidden-keyword", (word.start, word.end), *words.hiding(word))
    return None


@lru_cache(maxsize=1)
def _hiding_places(line: SourceLine) -> list[words.Word]:
    """List the names that may hide a keyword. In a line without spaces all could, so none is listed."""
    is_spaced = " " in words.code_text(line, 0, len(line.body)).strip()
    return list(words.names_hiding_keywords(line, 0, len(line.body))) if is_spaced else []


def _misread(line: SourceLine, use: Use, twins: dict[tuple[str, bool], str]) -> Finding | None:
    written, columns = _written(line, use), line.name_columns(use.variable)
    keywords = [word.rstrip("(") for at, word in likeness.misread_keywords(written + "(") if at == 0]
    meant = (
        next((word for word in keywords if len(word) == len(written)), None)
        or (len(written) > 1 and twins.get((likeness.rough_shape(written), bool(use.subscripts))))
        or (not use.subscripts and likeness.as_number(written))
    )
    if not meant or meant == written.upper():
        return None
    if written.endswith("$") and not meant.endswith("$"):
        return None  # it is the other name that has lost its $
    cause = f"{written} is never set, and may have {likeness.swaps(written, meant)}"
    or_letter = " or I" if written == "l" and twins.get(("1", False)) == "I" else ""
    return line.warning("lookalike", columns, cause, f"write {meant}{or_letter}")


def _power(line: SourceLine, use: Use, facts: Facts) -> Finding | None:
    """Recognise `XA2` or `X42` for `X^2`."""
    name = use.variable.name
    if len(name) < 3 or not _MISREAD_POWER.search(name) or (name_key(name[:-2]), False) not in facts.set:
        return None
    cause = f"{name} is never set, and may have {name[-2]} for ^"
    return line.warning("power", line.name_columns(use.variable), cause, f"write {name[:-2]} ^ {name[-1]}")


def _hint(line: SourceLine, use: Use, facts: Facts) -> str:
    written, key = _written(line, use), use.variable.key
    if foreign := dialects.foreign_word(written):
        return ", so ".join(foreign)
    if line.has_open_quote:
        return "a quote may be lost"
    if " " in written:
        return "Applesoft ignores the space in it, so something may be lost there"
    for kind in (Kind.REAL, Kind.STRING, Kind.INTEGER):
        if (other := key & LETTERS | kind.value, bool(use.subscripts)) in facts.set:
            return f"{key_name(other)} may be meant"
    keywords = likeness.misspelt_keywords(written) if use.subscripts else []
    return f"{keywords[0]} may be meant" if keywords else "check its spelling, or look for a lost line"


def never_read(facts: Facts) -> Iterator[Finding]:
    """Report a variable that is set for nothing, but only if its name looks like another."""
    twins, needed = _twins(facts, "read"), facts.needed | facts.unparsed
    for line, use in facts.uses:
        if use.identity in needed or use.role != "set":
            continue
        written, columns = _written(line, use), line.name_columns(use.variable)
        keywords = [word[:-1] for _, word in likeness.misread_keywords(written + "=") if word[-1] == "="]
        meant = next(iter(keywords), twins.get((likeness.rough_shape(written), bool(use.subscripts)), ""))
        as_string = use.variable.key | Kind.STRING.value, bool(use.subscripts)
        is_alike = likeness.shape(meant) == likeness.shape(written) or meant == written[:-1] + "$"
        if len(written) > 1 and is_alike and meant != written.upper():
            cause = f"{written} is never read, and may have {likeness.swaps(written, meant)}"
            yield line.warning("lookalike", columns, cause, f"write {meant}")
        elif use.verb in ("READ", "GET", "REPLY") and as_string in facts.needed:
            cause = f"{written} is never read, but {written}$ is"
            yield line.warning("never-read", columns, cause, f"write {written}$")


def variables_for_digits(facts: Facts) -> Iterator[Finding]:
    """Report an l or o that may stand for a digit, in a program in capitals that has such a variable."""
    in_capitals = not any(re.search("[a-km-np-z]", line.bare_code) for line in facts.lines)
    for line, use in facts.uses if in_capitals else ():
        written = _written(line, use)
        is_read = use.role == "read" and use.identity in facts.set and not use.subscripts
        number = is_read and written != written.upper() and likeness.as_number(written)
        if number and not _follows_digit(line, use.variable):
            cause = f"{written} is in lower case, and may have {likeness.swaps(written, number)}"
            yield line.warning("lookalike", line.name_columns(use.variable), cause, f"write {number}")


def shared_names(facts: Facts) -> Iterator[Finding]:
    """Report the rarer spellings of a variable: a misread one wherever it is, and any other only once."""
    spellings: dict[Identity, dict[str, list[tuple[SourceLine, Use]]]] = {}
    for line, use in facts.uses:
        spellings.setdefault(use.identity, {}).setdefault(use.variable.name, []).append((line, use))
    for known in spellings.values():
        usual = max(known, key=lambda name: (not _MISREAD_POWER.search(name), len(known[name])))
        first = known[usual][0][0].number
        for name in known.keys() - {usual}:
            cause = f"{name} is the same variable as {usual} in line {first}, as only two letters count"
            fix, places = "rename one, if they are meant to differ", known[name][:1]
            if _MISREAD_POWER.fullmatch(name, len(usual)):
                fix, places = f"write {usual} ^ {name[-1]}", known[name]
            for line, use in places:
                yield line.warning("same-variable", line.name_columns(use.variable), cause, fix)


def varying_subscripts(facts: Facts) -> Iterator[Finding]:
    """Report an array whose count of subscripts varies, as when a '.' stands for a ','."""
    counts: dict[Identity, Counter[int]] = {}
    for _, use in facts.uses:
        counts.setdefault(use.identity, Counter())[use.subscripts] += 1
    for line, use in facts.uses:
        [(usual, _)] = counts[use.identity].most_common(1)
        if use.subscripts != usual:
            cause = f"the number of subscripts of {use.label} is {use.subscripts} here but {usual} elsewhere"
            fix = "look for a lost or misread comma"
            yield line.warning("subscripts", line.name_columns(use.variable), cause, fix)
