"""Generates programs with tangled flow, and checks that `translate`'s ports print what the interpreter does.

python -m difftest.tangles 5000
"""

import io
import random
import sys
from contextlib import redirect_stdout
from random import Random
from typing import Any
from unittest.mock import patch

from emu.engine import Status
from emu.host.progress import Progress
from emu.listing import read_listing
from emu.porting.compare.excerpts import agreement
from emu.porting.runner import run_listing
from emu.porting.script import Script
from emu.porting.subject import Subject
from emu.porting.translate import translate

# A port must stop with these too. After any other error it may do as it likes.
_FLOW_ERRORS = ("NEXT WITHOUT FOR", "RETURN WITHOUT GOSUB", "UNDEF'D STATEMENT", "SYNTAX", "OUT OF DATA")
_MOST_STEPS = 200_000  # of a port's Python, many times what its listing can need
_FUEL = "F = F + 1: IF F > 60 THEN END"


def tangled_program(chance: Random) -> str:
    count = chance.randint(6, 24)
    traps = chance.random() < 0.2

    def pick(*options: str) -> str:
        return chance.choice(options)

    def line() -> str:
        return str(10 * chance.randint(2, count + 1))

    def value() -> str:
        one, other = (
            pick("A", "B", "I", "J", "KEY", "KEG", "1", "2", "3", "D(ABS(SGN(A)))", "C%") for _ in "ab"
        )
        dice = "INT(RND(1) * 4)"
        return pick(
            one,
            one,
            f"{one} + {other}",
            f"{one} - {other}",
            f"INT({one} / 2)",
            dice,
            f"FN F({one})",
            f"({one} > {other})",
        )

    def test() -> str:
        one = f"{value()} {pick('<', '>', '=', '<>', '<=')} {value()}"
        return pick(one, one, one, "RND(1) < .5", f"{one} {pick('AND', 'OR')} RND(1) < .5", f"NOT ({one})")

    def loop() -> str:
        start = f"FOR {pick('I', 'J', 'A')} = {pick('1', '1', value())} TO {pick('3', '2', value())}"
        return start + pick("", "", " STEP 2", " STEP - 1", " STEP .5")

    def statement(depth: int = 0) -> str:
        kinds = [
            *[f"{pick('A', 'B', 'KEY', 'D(1)', 'D(0)', 'C%', 'I')} = {value()}"] * 4,
            *[f'PRINT "<";{value()};">";'] * 5,
            *[f"IF {test()} THEN {line() if depth or chance.random() < 0.6 else statement(1)}"] * 6,
            *[f"GOSUB {line()}", "RETURN", loop(), f"NEXT {pick('', '', 'I', 'J', 'J,I')}"] * 2,
            f'{loop()}: PRINT "*";: {statement(1) if not depth else "B = B + 1"}: NEXT',
            f"GOTO {line()}",
            f"ON ABS({value()}) {pick('GOTO', 'GOSUB')} {line()},{line()},{line()}",
            pick("POP", "POP", "END", "READ B", "READ A,C%", "RESTORE", "PRINT", "GOTO 5", "PRINT 1;("),
        ]
        trapping = [f"B = 6 / SGN({value()})", "A = D(B * 4)", "READ B", pick("POKE 216,0", "ONERR GOTO 900")]
        return chance.choice(kinds + trapping * traps)

    rows = ["1 DATA 1,2,0: DEF FN F(B) = SGN(B) + SGN(A)", *["2 ONERR GOTO 900"] * traps]
    for number in range(2, count + 2):
        body = ": ".join(statement() for _ in range(chance.choice((1, 1, 2))))
        rows += (
            [f"{10 * number} {_FUEL}", f'{10 * number + 1} PRINT "{number} ";: {body}']
            if chance.random() < 0.5
            else [f"{10 * number} {body}"]
        )
    rows.append(f"800 {pick('END', 'RETURN', 'RETURN', 'GOTO 20')}")
    # Without these, most programs would soon meet a RETURN or a NEXT that has nothing to go back to.
    rows.insert(
        1 + traps,
        pick(
            "5 REM",
            "6 GOSUB 20: " + _FUEL + "\n7 GOTO 6",
            "6 GOSUB 8: GOSUB 8: END\n8 FOR J = 1 TO 2: FOR I = 1 TO 3",
        ),
    )
    way_back = pick(f"GOTO {line()}", f"GOTO {line()}", "A = 1:B = 1: RESTORE : RESUME")
    mend = "" if "RESUME" in way_back else "CALL - 3288: "
    return "\n".join(rows + [f'900 {mend}PRINT "E"; PEEK (222);: {_FUEL}', f"910 {way_back}"] * traps)


def fault_in_the_port_of(text: str, is_exact: bool) -> str | None:
    """Say what is wrong with a program's port. Returns None if the program runs on, and so shows nothing."""
    listing = read_listing(text)
    source = translate(listing, is_exact=is_exact).text
    run = run_listing(Subject(listing, max_seconds=20), Script("", 1))
    if run.stop is Status.RUNNING or "E77" in run.text:  # a port never runs OUT OF MEMORY
        return None
    printed, ending = _output_of(source, [draw.number for draw in run.draws])
    expected = run.text.removesuffix(run.ending)
    if run.error and not any(words in run.error.message for words in _FLOW_ERRORS):
        start = expected.removesuffix(run.printings[-2].text if run.printings[1:] else "")
        is_right = printed.startswith(start[: len(start) - 20]) or expected.startswith(printed)
    else:
        is_right = printed == expected and (run.error.message in ending if run.error else not ending)
    at = max(agreement(run.text, printed) - 30, 0)
    ours, theirs = run.text[at : at + 80], printed[at : at + 80]
    return "" if is_right else f"from {at}, the listing prints {ours!r}, and the port {theirs!r} {ending}"


def _output_of(source: str, numbers: list[float]) -> tuple[str, str]:
    """Run a port, and return what it prints and why it stopped, if it failed."""
    draws, output, steps = iter(numbers), io.StringIO(), iter(range(_MOST_STEPS))

    def count(*_: object) -> Any:
        next(steps)
        return count

    def randrange(sides: int) -> int:
        return int(sides * next(draws))

    ours = {
        "random": draws.__next__,
        "randrange": randrange,
        "randint": lambda a, b: a + randrange(b - a + 1),
    }
    tracer, ending = sys.gettrace(), ""
    with patch.multiple(random, **ours), redirect_stdout(output):  # type: ignore[call-overload]
        code = compile(source, "port.py", "exec")
        sys.settrace(lambda frame, *_: count if frame.f_code.co_filename == "port.py" else None)
        try:
            exec(code, {"__name__": "__main__"})
        except SystemExit as stop:
            ending = str(stop.code or "")
        except Exception as error:
            ending = repr(error)
        finally:
            sys.settrace(tracer)
    return output.getvalue(), ending


def main(count: int, first: int = 0) -> int:
    compared = failures = 0
    with Progress("programs", count) as progress:
        for index in range(first, 2**31):
            text = tangled_program(Random(index))
            fault = fault_in_the_port_of(text, is_exact=index % 2 == 1)
            if fault:
                print(f"Program {index}: {fault}\n{text}\n")
            compared, failures = compared + (fault is not None), failures + bool(fault)
            progress.advance_to(compared)
            if compared == count:
                break
    print(f"{failures} of {compared:,} ports differ")
    return int(bool(failures))


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
