import gc
import random
import tracemalloc

import pytest

from emu import Machine
from emu.applesoft.numerals import format_number
from emu.disk import blank_disk
from emu.hardware.bus import CYCLES_PER_SECOND
from emu.inspector.board import Board
from emu.inspector.timeline import Timeline
from emu.inspector.transport import Transport
from emu.session.subjects import DirectDriver, LiveMachine
from tests.emu.inspector.programs import BUSY, BUSY_KEYS, FRAME, play, play_until, press, started, state
from tests.support import ROOT

COUNTER = "10 N = N + 1: GOTO 10"
TWO_KEYS = "10 GET A$: GET B$: PRINT A$B$\n20 GET C$"


def walk(transport, machine):
    """The state before each statement, from here to the next wait."""
    states = []
    for _ in range(100):
        transport.step()
        play_until(lambda: transport.paused or transport.timeline.waiting, transport)
        if transport.stepping:
            break
        states.append(state(machine))
    return states


def test_stepping_back_meets_every_statement_as_it_was(machine):
    transport = Transport(started(machine, BUSY, BUSY_KEYS))
    states = walk(transport, machine)
    assert len(states) == 58
    for expected in reversed(states):
        transport.step_back()
        assert state(machine) == expected


def test_a_replay_meets_every_statement_as_it_was(machine):
    transport = Transport(started(machine, BUSY, BUSY_KEYS))
    states = walk(transport, machine)
    transport.seek(0)
    assert state(machine) == states[0]
    assert walk(transport, machine) == states[1:]


def test_rewinding_and_replaying_live_keys_reaches_the_same_ram(machine):
    transport = Transport(started(machine, BUSY))
    for key in BUSY_KEYS:
        play(transport, 0.4)
        press(transport, key)
    transport.toggle_breakpoint(200)
    play(transport, 1)
    transport.step()
    expected = state(machine)
    transport.pause_or_run()
    play(transport, 0.5)  # so that the moment is no snapshot's, and must be reached by running
    for fraction in (0, 0.3, 0.6):
        transport.seek(fraction)
        assert state(machine) != expected
        transport.pause_or_run()
        play(transport, 4)
        transport.step()
        assert state(machine) == expected


@pytest.mark.parametrize("seed", range(3))
def test_any_wandering_through_time_ends_as_a_plain_run_does(machine, seed):
    beginning = started(machine, BUSY, BUSY_KEYS).snapshot()
    machine.run()
    machine.run()
    expected = machine.screen, machine.ram[0x800:]
    machine.restore(beginning)
    board, chance = Board(machine), random.Random(seed)
    for _ in range(60):
        board.press(
            chance.choice(["F5", "F6", "F7", "F8", "F8", "Ctrl-F8", "Shift-F7", "Shift-F8", "Home", "End"])
        )
        board.transport.advance(chance.randrange(3 * FRAME))
    board.press("End")
    board.press("F5")
    play(board.transport, 2)
    assert (machine.screen, machine.ram[0x800:]) == expected


@pytest.mark.parametrize(
    ("listing", "keys"),
    [
        (BUSY, BUSY_KEYS + "LIST\n"),
        ((ROOT / "basic" / "undercut.bas").read_text().split("\n", 4)[4], "31425x1234512"),
        ("10 HGR : HCOLOR= 3\n20 HPLOT 0,0 TO PDL (0), RND (1) * 150: GOTO 20", "ab\x03"),
    ],
    ids=["busy", "undercut", "hi-res"],
)
def test_an_inspected_run_equals_a_plain_one_in_every_frame(machine, listing, keys):
    beginning = started(machine, listing).snapshot()

    def frames(driver, between):
        live = LiveMachine(machine)
        live.driver = driver
        for frame in range(12 * len(keys) + 30):
            if frame % 12 == 11 and frame // 12 < len(keys):
                live.press(ord(keys[frame // 12].upper().replace("\n", "\r")))
            live.set_controls([frame // 5, 9], [False])
            live.advance(FRAME)
            between()
            yield state(machine), list(machine.bus.clicks)

    plain = list(frames(DirectDriver(machine), lambda: None))
    machine.restore(beginning)
    board = Board(machine)

    def look_at_the_next_view():
        board.press("Tab")
        board.look()

    for inspected, expected in zip(frames(board.transport, look_at_the_next_view), plain, strict=True):
        assert inspected == expected
    assert len({ram for (ram, *_), _ in plain}) > len(keys)


def test_a_key_typed_in_the_past_replaces_the_future(machine):
    transport = Transport(started(machine, TWO_KEYS))
    for key in "AB":
        play(transport, 0.5)
        press(transport, key)
    play(transport, 0.5)
    transport.second_back()
    transport.second_on()
    assert machine.screen[0] == "AB"
    transport.seek(0.5)
    assert transport.replaying
    press(transport, "Z")
    assert not transport.replaying
    transport.pause_or_run()
    play(transport, 2)
    assert machine.screen[0] == "AZ"
    transport.seek(0)
    transport.pause_or_run()
    play(transport, 3)
    assert machine.screen[0] == "AZ"


def test_the_paddles_are_replayed_whatever_the_mouse_does_now(machine):
    live = LiveMachine(started(machine, "10 FOR I = 1 TO 30:S = S + PDL (0): NEXT : PRINT S"))
    live.driver = transport = Transport(machine)
    for frame in range(40):
        live.set_controls([frame * 6], [])
        live.advance(FRAME)
    total = machine.variable("S")
    transport.seek(0)
    transport.pause_or_run()
    for _ in range(39):
        live.set_controls([255], [])
        live.advance(FRAME)
    assert transport.replaying
    assert 0 < machine.variable("S") == total < 30 * 255


def test_a_reset_and_a_new_program_can_be_taken_back(machine):
    transport = Transport(started(machine, COUNTER))
    play(transport, 0.2)
    transport.pause_or_run()
    before = state(machine)
    transport.step()
    transport.apply(lambda machine: machine.load("10 PRINT"))
    transport.step_back()
    transport.step_back()
    assert state(machine) == before


def test_a_second_back_is_a_second_of_the_apples_time(machine):
    transport = Transport(started(machine, COUNTER))
    play(transport, 1.5)
    now = machine.cycles
    transport.second_back()
    assert now - machine.cycles == pytest.approx(CYCLES_PER_SECOND, rel=0.01)
    assert transport.timeline.at_statement


def test_a_long_wait_takes_a_second_of_history_however_the_mouse_moves(machine):
    live = LiveMachine(started(machine, TWO_KEYS))
    live.driver = transport = Transport(machine)
    for frame in range(200):
        live.set_controls([frame], [])
        live.advance(CYCLES_PER_SECOND // 4)
    assert 1 < transport.timeline.length / CYCLES_PER_SECOND < 1.5


def test_the_present_is_found_again_after_a_long_wait(machine):
    transport = Transport(started(machine, TWO_KEYS))
    transport.advance(60 * CYCLES_PER_SECOND)
    present = state(machine)
    transport.second_back()
    transport.seek(1)
    assert state(machine) == present


def test_history_keeps_within_its_limit_and_the_rest_of_it_still_replays():
    machine = started(Machine(), "10 POKE 8192 + RND (1) * 8192, RND (1) * 256: GOTO 10")
    machine.run(1)
    limit = 100_000
    tracemalloc.start()
    timeline = Timeline(machine, limit)
    while machine.cycles < 30 * CYCLES_PER_SECOND:
        timeline.go(CYCLES_PER_SECOND)
    gc.collect()  # empties Python's free lists, which would count as held
    held, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert held < 1.1 * limit
    assert CYCLES_PER_SECOND < timeline.length < 10 * CYCLES_PER_SECOND
    expected = state(machine)
    timeline.go(CYCLES_PER_SECOND)
    timeline.seek(0)
    while machine.bus.cycles < expected[1]:
        timeline.go(CYCLES_PER_SECOND)
    assert state(machine) == expected


def test_a_rewind_makes_no_sound_and_repeats_no_note(machine):
    transport = Transport(started(machine, '10 PRINT CHR$ (7): PRINT CHR$ (4)"CATALOG"\n20 GOTO 20'))
    play(transport, 0.2)
    assert machine.bus.clicks
    assert machine.take_notes()
    transport.step_back()
    assert not machine.bus.clicks
    assert not machine.take_notes()


WRITES_FOR_EVER = """\
10 D$ = CHR$ (4):N = N + 1:F$ = "F" + STR$ (N - 5 * INT (N / 5))
20 PRINT D$"OPEN"F$: PRINT D$"WRITE"F$: FOR I = 1 TO 30: PRINT RND (1): NEXT : PRINT D$"CLOSE": GOTO 10"""


@pytest.fixture(params=["image", "folder"])
def disk(request, tmp_path):
    if request.param == "folder":
        return tmp_path
    (tmp_path / "work.dsk").write_bytes(blank_disk().to_bytes())
    return tmp_path / "work.dsk"


def test_a_disk_is_counted_once_and_not_in_every_snapshot():
    timeline = Timeline(started(Machine(disk=blank_disk()), "10 GOTO 10"), limit=500_000)
    while timeline.length < 10 * CYCLES_PER_SECOND:
        before = timeline.length
        timeline.go(CYCLES_PER_SECOND)
        assert timeline.length >= before


def test_history_keeps_within_its_limit_while_a_program_writes_to_a_disk(disk):
    machine = started(Machine(disk=disk), WRITES_FOR_EVER)
    machine.run(3)
    limit = 400_000
    tracemalloc.start()
    timeline = Timeline(machine, limit)
    while machine.cycles < 40 * CYCLES_PER_SECOND:
        timeline.go(CYCLES_PER_SECOND)
    format_number.cache_clear()  # it is no part of the history
    gc.collect()
    held, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert held < 1.1 * limit
    assert 2 * CYCLES_PER_SECOND < timeline.length < 35 * CYCLES_PER_SECOND
    present = machine.snapshot()
    timeline.seek(0)
    assert machine.snapshot().devices != present.devices
    timeline.seek(1)
    assert machine.snapshot().devices == present.devices
