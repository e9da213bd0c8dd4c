import pytest

from emu import Machine
from emu.engine import Status
from emu.inspector.transport import SLOW_RATES, Transport
from tests.emu.inspector.programs import FRAME, play, play_until, press, started, state

COUNTER = "10 N = N + 1: GOTO 10"
MACHINE_CODE = (
    "10 FOR I = 768 TO 773: READ B: POKE I,B: NEXT : DATA 162,2,202,208,253,96\n20 CALL 768\n30 END"
)


def line(machine):
    return machine.engine.position().line


def test_no_time_passes_in_a_pause(machine):
    transport = Transport(started(machine, COUNTER))
    play(transport, 0.1)
    transport.pause_or_run()
    assert transport.timeline.at_statement
    paused = state(machine)
    assert transport.advance(FRAME) is Status.WAITING
    assert state(machine) == paused
    transport.pause_or_run()
    assert transport.advance(FRAME) is Status.RUNNING
    assert machine.bus.cycles > paused[1]


def test_a_step_is_one_statement_and_then_belongs_to_its_if(machine):
    transport = Transport(started(machine, "10 A = 1:B = 2\n20 IF B = 2 THEN C = 3:D = 4\n30 END"))
    seen = []
    for _ in range(5):
        transport.step()
        seen.append((line(machine), sum(map(machine.variable, "ABCD"))))
    assert seen == [(10, 0), (10, 1), (20, 3), (20, 6), (30, 10)]


def test_a_step_into_a_wait_ends_when_the_key_comes(machine):
    transport = Transport(started(machine, "10 WAIT - 16384,128: GET A$\n20 END"))
    transport.step()
    transport.step()
    play(transport, 0.5)
    assert (transport.stepping, transport.timeline.waiting) == (True, True)
    press(transport, "3")
    play(transport, 0.5)
    assert (transport.paused, machine.bus.keyboard.latch) == (True, 0xB3)
    transport.step()
    assert (line(machine), machine.bus.keyboard.latch, machine.variable("A$")) == (20, 0x33, "3")


def test_a_step_at_the_prompt_stops_at_the_first_line_after_run(machine):
    machine.load(COUNTER)
    transport = Transport(machine)
    transport.step()
    transport.apply(lambda machine: machine.type("PRINT 1: PRINT 2\nRUN\n"))
    play(transport, 1)
    assert (transport.paused, line(machine), machine.variable("N")) == (True, 10, 0)


def test_a_step_back_from_an_error_finds_the_statement_at_fault(machine):
    transport = Transport(started(machine, "10 A = 5\n20 B = A / 0\n30 END"))
    play(transport, 0.5)
    assert "DIVISION BY ZERO" in "".join(machine.screen)
    transport.step_back()
    assert (line(machine), "".join(machine.screen)) == (20, "")


@pytest.mark.parametrize("presses", [1, 2, 3])
def test_slow_motion_runs_so_many_statements_a_second(machine, presses):
    transport = Transport(started(machine, COUNTER))
    for _ in range(presses):
        transport.change_speed()
    play(transport, 2)
    assert machine.variable("N") == pytest.approx(SLOW_RATES[presses - 1], rel=0.1)  # two statements a turn


def test_the_slow_speeds_lead_back_to_full_speed(machine):
    transport = Transport(machine)
    for _ in SLOW_RATES:
        transport.change_speed()
        assert not transport.at_full_speed
    transport.change_speed()
    assert transport.at_full_speed


@pytest.mark.parametrize("cycles", [97, FRAME, 60 * FRAME])
def test_a_breakpoint_is_met_every_time_however_time_is_sliced(machine, cycles):
    transport = Transport(started(machine, COUNTER))
    transport.toggle_breakpoint(10)
    for count in range(20):
        play_until(lambda: transport.paused, transport, cycles)
        assert machine.variable("N") == count
        transport.pause_or_run()


def test_a_breakpoint_stops_a_jump_into_the_middle_of_its_line_but_not_a_loop_within(machine):
    listing = "10 FOR I = 1 TO 3: FOR J = 1 TO 2: NEXT\n20 NEXT\n30 GOTO 30"
    transport = Transport(started(machine, listing))
    transport.toggle_breakpoint(10)
    stops = []
    for _ in range(5):
        play(transport, 0.1)
        if transport.paused:
            stops.append(machine.variable("I"))
            transport.pause_or_run()
    assert stops == [0, 2, 3]


def test_a_second_click_clears_a_breakpoint(machine):
    transport = Transport(started(machine, COUNTER))
    transport.toggle_breakpoint(10)
    transport.toggle_breakpoint(10)
    play(transport, 0.1)
    assert machine.variable("N") > 5


def test_instruction_steps_go_through_the_programs_code_and_pass_over_the_rom(machine):
    transport = Transport(started(machine, MACHINE_CODE))
    transport.toggle_breakpoint(20)
    play(transport, 0.2)
    trace = []
    for _ in range(6):
        transport.step_instruction()
        trace.append(machine.engine.registers().pc)
    assert trace == [768, 770, 771, 770, 771, 773]
    transport.step_instruction()
    assert (line(machine), transport.timeline.at_statement) == (30, True)


def test_a_step_into_endless_machine_code_gives_way_and_can_be_taken_back(machine):
    transport = Transport(started(machine, "10 POKE 768,76: POKE 769,0: POKE 770,3\n20 CALL 768"))
    transport.toggle_breakpoint(20)
    play(transport, 0.1)
    before = state(machine)
    transport.step()
    play(transport, 0.3)
    assert machine.engine.registers().pc == 768
    transport.step_back()
    assert state(machine) == before


def test_the_printers_file_follows_the_present_and_not_a_look_at_the_past(tmp_path):
    paper = tmp_path / "paper.txt"
    transport = Transport(started(Machine(printer=paper), '10 PR# 1: PRINT "HI";: GET K$'))
    play(transport, 0.2)
    assert paper.read_text(encoding="utf-8") == "HI"
    transport.seek(0)
    play(transport, 0.2)
    assert paper.read_text(encoding="utf-8") == "HI"
