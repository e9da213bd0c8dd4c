"""What the following of values rules out never happens, and it rules out the usual things."""

from random import Random

import pytest

from emu.applesoft.liveness import live_names
from emu.applesoft.model import Program
from emu.applesoft.names import key_name
from emu.applesoft.reach import Reach
from emu.listing import read_listing
from emu.porting.runner import run_listing
from emu.porting.script import Script
from emu.porting.subject import Subject


def reach_of(text):
    return Reach(Program(read_listing(text.replace(" | ", "\n") + "\n98 END\n99 END").lines))


@pytest.mark.parametrize(
    "text",
    [
        "1 D = INT (RND (1) * 6 + 1): IF D = 7 OR D = 0 THEN 99",
        "1 INPUT X: IF X > 3 THEN END | 2 IF X = 5 THEN 99",
        "1 INPUT X,Y: IF X < Y THEN END | 2 IF Y < X THEN END | 3 IF X < > Y THEN 99",
        '1 INPUT A$: IF A$ < > "Y" AND A$ < > "N" THEN 1 | 2 IF A$ = "Y" THEN END | 3 IF A$ < > "N" THEN 99',
        "1 ON INT (RND (1) * 2) + 1 GOTO 98,98 | 2 GOTO 99",
        "1 FOR I = 1 TO 50: IF I > 50 THEN 99 | 2 NEXT",
        "1 X = 1: GOSUB 5:X = 2: GOSUB 5: IF X = 1 THEN 99 | 2 END | 5 Y = X: RETURN",
        "1 READ A(1),A(2): IF A(1) = 5 THEN 99 | 2 DATA 4,6",
        "1 DEF FN R(N) = INT (N * RND (1)): IF FN R(8) > 7 THEN 99",
        "1 X = 10 * INT (RND (1) * 3): IF X = 15 THEN 99",
        "1 PRINT (: GOTO 99",
    ],
)
def test_the_impossible_is_ruled_out(text):
    assert 99 not in reach_of(text).lines


@pytest.mark.parametrize(
    "text",
    [
        "1 INPUT X: IF X > 3 AND X < 4 THEN 99",
        "1 N = N + 1: IF N < 5000 THEN 1 | 2 GOTO 99",
        "1 FOR I = 5 TO 1: IF I = 5 THEN 99 | 2 NEXT",
        "1 FOR I = 1 TO 3: NEXT : IF I = 4 THEN 99",
        "1 X = 1: GOSUB 5: IF X = 2 THEN 99 | 2 END | 5 GOSUB 6: RETURN | 6 X = 2: RETURN",
        "1 A(1) = 1:I = 1:A(I) = 2: IF A(1) = 2 THEN 99",
        "1 X = 0: POKE PEEK (105) + 256 * PEEK (106) + 2,129: IF X THEN 99",
        "1 ONERR GOTO 5 | 2 X = 1:Y = 1 / 0:X = 0: END | 5 IF X THEN 99",
        "1 ONERR GOTO 5 | 2 Y = 1 / X: IF X THEN 99 | 3 END | 5 X = 1: RESUME",
        "1 IF RND (1) < .5 THEN END | 2 IF RND (1) < .5 THEN 99",
        '1 A$ = "B": IF A$ > "A" AND A$ < "C" THEN 99',
        "1 X = 1: CLEAR : IF X = 0 THEN 99",
        "1 X% = 2.7: IF X% = 2 THEN 99",
    ],
)
def test_the_possible_is_kept(text):
    assert 99 in reach_of(text).lines


def random_program(random):
    def value():
        terms = [
            random.choice(["A", "B", "C%", "D(1)", "D(A * A < 9)", "1", "2", ".5", "INT (RND (1) * 4)"])
            for _ in "ab"
        ]
        return random.choice(
            ["{}", "{} + {}", "{} - {}", "{} * {}", "ABS ({})", "INT ({} / 2)", "SGN ({})"]
        ).format(*terms)

    def test():
        one = f"{value()} {random.choice(['<', '>', '=', '<>', '<=', '>='])} {value()}"
        return random.choice([one, one, f"NOT ({one})", f"{one} AND {value()}", f"{one} OR {value()} = 1"])

    def statement():
        line, name = random.randint(1, 12), random.choice(["A", "B", "C%", "D(1)", "D(0)"])
        return random.choice(
            [f"{name} = {value()}"] * 4
            + [f"IF {test()} THEN {line}"] * 3
            + [
                f"FOR A = {value()} TO {value()}",
                "NEXT",
                f"GOSUB {line}",
                "RETURN",
                f"ON ABS ({value()}) GOTO {line},12",
            ]
        )

    return "\n".join(f"{number} {statement()}" for number in range(1, 13))


def test_every_way_that_a_generated_program_goes_is_kept():
    random, decisions = Random(1), 0
    for _ in range(300):
        subject = Subject(read_listing(text := random_program(random)), max_seconds=1)
        reach = Reach(subject.program)
        ways = {way for seed in (1, 2) for way in run_listing(subject, Script("", seed)).ways}
        decided = {way for way in ways if subject.program[way[0]].is_decision}
        assert decided <= reach.ways, text
        decisions += len(decided)
    assert decisions > 300


def test_a_name_is_live_until_it_is_replaced():
    reach = reach_of("1 A = 1:B = 2:C(1) = 3: GOSUB 5 | 2 B = 0: PRINT A;B;C(1): END | 5 INPUT D: RETURN")
    live = live_names(reach)[reach.program.line_starts[5]]
    assert sorted(key_name(key) for key, _ in live) == ["A", "C"]
