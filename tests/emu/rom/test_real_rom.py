"""That the landmarks are where the engine takes them to be."""

import pytest

from emu import Machine
from emu.applesoft.tokens import TOKENS
from emu.cpu import make_cpu
from emu.cpu.core import NO_STOPS
from emu.engine import OpenGosub, OpenLoop, Status
from tests.support import recordings, run


@pytest.fixture
def apple(rom):
    return Machine(rom)


def test_cycles_equal_the_recordings(apple):
    """To within one carry of the key counter, which depends on how long the machine stood at the prompt."""
    booted = apple.snapshot()
    for case in recordings("language", "reports"):
        apple.restore(booted)
        result = run(apple, case["listing"], case.get("keys", ""), case.get("seed"))
        assert (result.stop, result.screen) == (case["stop"], case["screen"]), case["name"]
        assert abs(result.cycles - case["cycles"]) <= (4 if "keys" in case else 0), case["name"]


@pytest.mark.parametrize("listing", ["10 GET A$", "10 WAIT -16384,128"])
@pytest.mark.parametrize("cycles", [1, 15, 3700, 17_000, 1_100_000])
def test_idling_leaves_the_machine_as_running_the_loop_would(apple, listing, cycles):
    run(apple, listing)
    waiting, cpu = apple.snapshot(), make_cpu(apple.bus, None)
    apple.engine.idle(apple.bus.cycles + cycles)
    idled = apple.bus.snapshot(), apple.engine.registers()
    assert 0 <= apple.bus.cycles - waiting.bus.cycles - cycles < 19
    apple.restore(waiting)
    cpu.registers = apple.engine.registers()
    cpu.run(idled[0].cycles, NO_STOPS)
    assert (apple.bus.snapshot(), cpu.registers) == idled


def test_pdl_reads_every_position_of_a_paddle(apple):
    run(apple, "10 GET A$: P = PDL(2): GOTO 10")
    for turn in range(256):
        apple.bus.paddles[2] = turn
        apple.type("A")
        apple.run()
        assert apple.variable("P") == turn


def test_neither_statements_nor_printing_draw_a_scripted_key(apple):
    assert run(apple, '10 PRINT "A": PRINT "B": GET K$: PRINT ASC(K$)', "\x03").output == "A\nB\n3\n"


def test_steps_show_each_statement_and_the_open_frames(apple):
    apple.load("10 FOR I = 9 TO 7 STEP -2.5: GOSUB 20: NEXT: END\n20 RETURN")
    apple.start()
    seen = []
    while apple.engine.step(10**7) is Status.RUNNING:
        line, address = apple.engine.position()
        seen.append((line, apple.ram[address], apple.engine.frames()))
    loop = OpenLoop(10, apple.ram[105] + 256 * apple.ram[106] + 2, 7, -2.5, 0x810)
    assert seen == [
        (10, 129, []),
        (10, 176, [loop]),
        (20, 177, [loop, OpenGosub(10)]),
        (10, 130, [loop]),
        (10, 128, []),
    ]
    assert apple.engine.position() is None


@pytest.mark.parametrize("command", ["RUN", "RUN 30", "GOTO 30"])
def test_the_first_statement_after_a_run_or_a_typed_goto_is_placed(apple, command):
    run(apple, "10 A = 1: B = 2\n20 RUN 30\n30 GET K$: WAIT -16384,128: END", "AB")
    apple.bus.keyboard.clear_strobe()
    apple.run()
    apple.type(command + "\n")
    while (position := apple.engine.position()) is None or position.line != 30:
        assert apple.engine.step(10**8) is Status.RUNNING
    assert apple.ram[position.address] == TOKENS["GET"]
    assert apple.run().stop == "input"
    if command != "GOTO 30":  # which leaves the ROM's note of the statement where the last run put it
        assert apple.engine.position() == position
    apple.type("A")
    assert apple.run().stop == "input" and apple.ram[apple.engine.position().address] == TOKENS["WAIT"]


def test_a_call_into_empty_memory_crashes_into_the_monitor(apple):
    assert run(apple, "10 CALL 768").stop == "error"
    assert "BRK at $0300" in apple.take_notes()[0]


@pytest.mark.parametrize(
    "before",
    [
        "10 GOTO 10",
        "10 INPUT A$",
        "10 CALL -151",
        "10 CALL 768",
        "10 POKE 768,2: CALL 768",
        "10 POKE 214,128",
        "10 POKE 1012,1: GET A$",
        "10 POKE 1010,102: POKE 1011,213: POKE 1012,112: GET A$",
        "10 SPEED= 0: FLASH: PR# 3",
    ],
)
def test_a_program_starts_whatever_ran_before(apple, before):
    fresh = run(apple, "10 PRINT RND(1)", seed=5).output
    run(apple, before, "HALF A LINE", max_seconds=0.5)
    apple.run(0.5)
    assert run(apple, "10 PRINT RND(1)", seed=5).output == fresh
