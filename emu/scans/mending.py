"""Reports each failure with the edit that best cures it, and makes that edit to see what lies behind it."""

from typing import NamedTuple

from emu.applesoft.syntax import Statement
from emu.applesoft.tokens import TOKENS
from emu.applesoft.walk import uses
from emu.listing.program import LONGEST_BODY
from emu.scans.facts import Facts
from emu.scans.failures import FOREIGN, OUT_OF_RANGE, Failure, failures
from emu.scans.findings import Finding
from emu.scans.guesses import Guess, Odds
from emu.scans.passes import CURES
from emu.scans.source import SourceLine

_MOST_SLIPS_IN_A_STATEMENT = 6
_COST_OF_A_TRY = 20
_PATIENCE = 300_000  # characters of edited lines, so that a file of nothing but errors takes seconds


class _Cure(NamedTuple):
    guess: Guess
    line: SourceLine
    strangers: int  # the names that it brings in, which the rest of the program does not know
    complete: bool  # or else the statement needs more edits
    columns: tuple[int, int]  # as written, of the statements that it touches

    @property
    def rank(self) -> tuple[int, int, bool]:
        return self.strangers, self.guess.odds, not self.complete


class Mender:
    def __init__(self, facts: Facts) -> None:
        self._facts = facts
        self._patience = _PATIENCE

    def mend(self, line: SourceLine) -> tuple[SourceLine, list[Finding]]:
        """Return the line with its likely fixes made, and its errors."""
        findings: list[Finding] = []
        # No fix is certain up to this column. With a quote lost, what looks like code may be a string.
        doubted = len(line.written) if line.has_open_quote else -1
        settled, index = -1, 0
        while index < len(line.live_statements):
            pending = failures(line, line.live_statements[index], self._facts)
            index += 1
            for failure in pending:
                if _column(line, failure.position) <= settled:
                    continue
                if not (cures := self._cures(line, failure)):
                    settled = _column(line, failure.position)
                    findings.append(_finding(line, failure, None))
                    continue
                cure = min(cures, key=lambda cure: cure.rank)
                finding = _finding(line, failure, cure.guess)
                if cure.columns[0] > doubted and _is_certain(cure, cures) and self._patience > 0:
                    finding = finding._replace(repair=cure.line.edits[-1])
                else:
                    doubted = max(doubted, cure.columns[1])
                findings.append(finding)
                line, index = cure.line, max(index - 2, 0)  # the statement may have joined the one before
                break
        return line, findings

    def _cures(self, line: SourceLine, failure: Failure, slips: int = 1) -> list[_Cure]:
        cures: list[_Cure] = []
        if failure.kind in (OUT_OF_RANGE, FOREIGN) or self._patience <= 0:
            return cures
        self._patience -= len(line.text)
        for guess in (guess for cure in CURES.values() for guess in cure(line, failure)):
            self._patience -= len(line.text) + _COST_OF_A_TRY
            if self._patience <= 0:
                break
            mended = line.trying(guess.edit)
            if mended and (cure := self._judge(line, failure, guess, mended, slips)):
                cures.append(cure)
        return cures

    def _judge(
        self, line: SourceLine, failure: Failure, guess: Guess, mended: SourceLine, slips: int
    ) -> _Cure | None:
        """Accept an edit that leaves the statement sound, or leads on to another slip that can be cured."""
        edit = mended.edits[-1]
        start = min(edit.start, _column(line, failure.statement.position))
        end = max(edit.end, _column(line, failure.statement.end))
        failed = _column(line, failure.position)
        reached = max(edit.end - 1, failed)
        statements = [
            each
            for each in mended.statements
            if _column(mended, each.position) <= end and _column(mended, each.end) >= start
        ]
        left = [each for statement in statements for each in failures(mended, statement, self._facts)]
        for each in left:  # a missing line that the parser had not come to yet is another matter
            last = reached if each.expected or not failure.expected else max(edit.end - 1, edit.start)
            if min(edit.start, failed) <= _column(mended, each.position) <= last:
                return None
        fault = next((each for each in left if each.expected), None)
        if fault and not self._leads_on(mended, fault, guess, reached, slips):
            return None
        if not statements or len(mended.body) > LONGEST_BODY:
            return None
        columns = _column(mended, statements[0].position), _column(mended, statements[-1].end)
        return _Cure(guess, mended, self._strangers(mended, statements, guess), not fault, columns)

    def _leads_on(self, line: SourceLine, fault: Failure, guess: Guess, reached: int, slips: int) -> bool:
        worth_it = guess.odds is Odds.SURE or guess.kind == "lookalike" or guess.renames
        if not worth_it or slips == _MOST_SLIPS_IN_A_STATEMENT or _column(line, fault.position) <= reached:
            return False
        further = self._cures(line, fault, slips + 1)
        return any(cure.guess.odds is not Odds.POSSIBLE or cure.guess.renames for cure in further)

    def _strangers(self, line: SourceLine, statements: list[Statement], guess: Guess) -> int:
        """Count the unfamiliar names that the edit makes or comes just before."""
        start, end, text = guess.edit
        if guess.renames or text in TOKENS:
            return 0
        last = len(line.text) - len(line.text[start + len(text) :].lstrip())
        first = start - (start == end)
        found = [use for statement in statements for action in statement.actions for use in uses(action)]
        places = [line.name_columns(use.variable) for use in found if not self._facts.is_familiar(use)]
        return sum(left <= last and right > first for left, right in places)


def _column(line: SourceLine, position: int) -> int:
    return line.written_column(line.start(position))


def _is_certain(cure: _Cure, cures: list[_Cure]) -> bool:
    rivals = [each for each in cures if each.guess.odds <= Odds.RIVAL and not each.strangers]
    start, end, _ = cure.line.edits[-1]
    # A character that the Apple lacks may be anything, so it takes a sound statement to vouch for it.
    is_vouched_for = cure.complete or cure.line.written[start:end].isascii()
    return (
        is_vouched_for
        and cure.guess.odds is Odds.SURE
        and {each.line.body for each in rivals} == {cure.line.body}
    )


def _finding(line: SourceLine, failure: Failure, guess: Guess | None) -> Finding:
    cause = f"{(guess and guess.cause) or failure.cause} (?{failure.error.message} ERROR)"
    if guess:
        return line.finding("error", guess.kind, guess.edit[:2], cause, guess.fix)
    columns = line.columns(failure.position, failure.stop)
    return line.finding("error", failure.kind, columns, cause, failure.advice)
