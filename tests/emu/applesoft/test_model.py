import doctest

import pytest

from difftest.generator import generate
from emu import Machine
from emu.applesoft import model
from emu.applesoft.flow import Flow
from emu.applesoft.model import Program
from emu.engine import OpenLoop
from emu.listing import read_listing


def program_of(text):
    return Program(read_listing(text.replace(" | ", "\n")).lines)


def test_the_example_is_true():
    assert doctest.testmod(model) == (0, 3)


def test_a_site_says_what_it_reads_and_sets():
    [site] = program_of("10 A(I) = B + FN F(C$ > D$)").values()
    assert [(use.label, use.role) for use in site.uses() if use.role == "set"] == [("A()", "set")]
    assert [use.label for use in site.uses() if use.role == "read"] == ["I", "B", "F", "C$", "D$"]


def test_an_on_keeps_the_place_of_a_missing_line():
    program = program_of("10 ON X GOTO 30,99,30 | 20 END | 30 END")
    site, starts = program[program.first], program.line_starts
    assert site.jumps == [starts[30], None, starts[30]]
    assert site.exits == [starts[30], starts[20]]


@pytest.mark.parametrize(
    ("text", "reached"),
    [
        ("10 GOTO 30 | 20 PRINT | 30 STOP | 40 PRINT", {10, 30}),
        ("10 IF X THEN END | 20 PRINT", {10, 20}),
        ("10 IF 0 THEN 30 | 20 END | 30 PRINT", {10, 20}),
        ("10 GOSUB 30 | 20 END | 30 RETURN | 40 PRINT", {10, 20, 30}),
        ("10 GOSUB 30 | 20 PRINT | 30 END", {10, 30}),
        ("10 ON X GOSUB 30 | 20 PRINT | 30 END", {10, 20, 30}),
        ("10 GOSUB 99 | 20 PRINT", {10, 20}),
        ("10 GOSUB 30 | 20 END | 30 GOSUB 50 | 40 RETURN | 50 POP: RETURN", {10, 20, 30, 50}),
        ("10 ONERR GOTO 50 | 20 GOSUB 40 | 30 END | 40 X = 1 / 0: END | 50 RETURN", {10, 20, 30, 40, 50}),
        ("10 PRIMT X | 20 PRINT", {10, 20}),
    ],
)
def test_the_lines_that_run_can_reach(text, reached):
    assert Flow(program_of(text)).reachable_lines == reached


def test_a_subroutine_that_runs_on_into_another_shares_its_sites():
    flow = Flow(program_of("10 GOSUB 30: GOSUB 40 | 20 END | 30 PRINT | 40 RETURN"))
    lines = {entry.line: {site.line for site in each.sites} for entry, each in flow.routines.items()}
    assert lines == {10: {10, 20}, 30: {30, 40}, 40: {40}}


@pytest.mark.parametrize(
    ("text", "closed"),
    [
        ("10 FOR I=1 TO 2 | 20 FOR J=1 TO 2 | 30 NEXT | 40 NEXT", {30: {20}, 40: {10}}),
        ("10 FOR I=1 TO 2 | 20 FOR J=1 TO 2 | 30 NEXT I | 40 NEXT J", {30: {10}, 40: {None}}),
        (
            "5 FOR K=1 TO 2 | 10 FOR I=1 TO 2 | 20 FOR J=1 TO 2 | 30 NEXT J,I | 40 NEXT",
            {30: {10, 20}, 40: {5}},
        ),
        ("10 FOR I=1 TO 2 | 20 FOR I=1 TO 2 | 30 NEXT | 40 NEXT", {30: {20}, 40: {None}}),
        ("10 FOR I=1 TO 2: GOSUB 30 | 20 NEXT: END | 30 NEXT: RETURN", {20: {10}, 30: {None}}),
        ("10 IF X THEN FOR I=1 TO 2: GOTO 30 | 20 FOR I=3 TO 4 | 30 NEXT I", {30: {10, 20}}),
    ],
)
def test_each_next_is_matched_with_its_fors(text, closed):
    loops = Flow(program_of(text)).loops
    assert {site.line: {loop and loop.line for loop in fors} for site, fors in loops.items()} == closed


@pytest.mark.parametrize("index", range(25))
def test_a_run_stays_within_the_flow_graph(index):
    generated, machine = generate(19, index), Machine()
    machine.load(generated.listing)
    program = Program(machine.program)
    flow, ran = Flow(program), set()
    fors = {site.span.stop: site for site in program.values() if site.verb == "FOR"}

    def visit(address):
        ran.add(site := program.get(address))
        if (
            site
            and site.verb == "NEXT"
            and not site.actions[0].arguments
            and (frames := machine.engine.frames())
        ):
            assert (fors[frames[-1].end] if isinstance(frames[-1], OpenLoop) else None) in flow.loops[site]
        return False

    machine.start(generated.seed)
    machine.type(generated.keys)
    machine.follow(visit, 5_000_000)
    assert ran - {None}
    assert ran - {None} <= flow.reachable
