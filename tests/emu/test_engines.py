"""What both engines offer to explorers and devices."""

import pytest

from emu.applesoft.errors import UnsupportedError
from emu.applesoft.memory import OUTPUT_HOOK, SCREEN_OUTPUT, set_word
from emu.engine import Device, Status, Wait, follow_by_steps
from tests.support import run

HOOK = 0x9000


def positions(machine, listing, into_then):
    machine.load(listing)
    machine.start()
    seen = [machine.engine.position()]
    while machine.engine.step(machine.bus.cycles + 10**6, into_then) is Status.RUNNING:
        seen.append(machine.engine.position())
    return [(line, address - 0x801) for line, address in dict.fromkeys(filter(None, seen))]


def test_a_taken_then_is_a_position_of_its_own_only_when_asked_for(machine):
    listing = "10 IF 1 THEN IF 0 THEN END\n20 IF 1 THEN :A=1\n30 IF 1 GOTO 40\n40 END"
    assert positions(machine, listing, False) == [(10, 4), (20, 16), (20, 20), (30, 28), (40, 38)]
    assert positions(machine, listing, True) == [
        (10, 4),
        (10, 7),
        (20, 16),
        (20, 20),
        (30, 28),
        (30, 30),
        (40, 38),
    ]


@pytest.mark.parametrize("pauses", [False, True])
def test_following_visits_what_stepping_stops_at(machine, pauses):
    machine.load(
        '10 FOR I=1 TO 3: IF I>1 THEN PRINT I;"A": GOSUB 30\n20 NEXT: END\n30 READ A: RESTORE: RETURN: DATA 1'
    )
    machine.start()
    start, stepped, followed = machine.snapshot(), [], []
    follow_by_steps(machine.engine, machine.bus, 10**8, stepped.append)
    cycles = machine.cycles
    machine.restore(start)
    while machine.engine.follow(10**8, lambda address: followed.append(address) or pauses) is Status.RUNNING:
        assert machine.engine.position().address == followed[-1]
    assert (followed, machine.cycles) == (stepped, cycles)
    assert len(followed) == 18


@pytest.mark.parametrize(
    ("statement", "wait"),
    [
        ("INPUT A", Wait.INPUT),
        ("GET A$", Wait.GET),
        ("WAIT -16384,128", Wait.WAIT),
        ("CALL -657", Wait.INPUT),
    ],
)
def test_a_wait_says_what_wants_the_key(machine, statement, wait):
    assert machine.run().stop == "input"
    assert machine.engine.waiting_for() is Wait.PROMPT
    assert run(machine, f"10 {statement}").stop == "input"
    assert machine.engine.waiting_for() is wait


@pytest.mark.parametrize("speed", [255, 250])
def test_each_character_has_its_source(machine, speed):
    machine.load(f'10 SPEED={speed}:A$="AB":PRINT A$;12;SPC(1):INPUT "Q";A')
    machine.start()
    machine.bus.transcript.sources = sources = []
    assert machine.run().output == "AB12 Q\0"
    first, last = machine.ram.index(b'AB"', 0x800), machine.ram.index(b'Q"', 0x800)
    assert sources == [first, first + 1, 256, 257, 0, last, 0]


class Censor(Device):
    """On the output hook, it turns each A into a B, and will not have a Z."""

    traps = (HOOK,)

    def __init__(self, machine):
        self.memory = machine.bus.memory
        machine.bus.transcript.is_at_the_screen = True
        machine.engine.attach(self)
        self.connect()

    def trap(self, registers):
        if registers.a == ord("Z") | 128:
            raise UnsupportedError("there is no Z here")
        return registers._replace(pc=SCREEN_OUTPUT, a=registers.a + (registers.a == ord("A") | 128))

    def take_text(self, hook, codes):
        return None

    def connect(self):
        set_word(self.memory, OUTPUT_HOOK, HOOK)


def test_a_device_stands_between_the_hook_and_the_screen(machine):
    Censor(machine)
    result = run(machine, '10 PRINT "CAT": FLASH: PRINT "1": NORMAL\n20 PRINT "Z"')
    assert (result.stop, result.output) == ("error", "CBT\n1\n")
    assert machine.take_notes() == ["in line 20, there is no Z here"]
    machine.type("?CHR$(65)\n")
    assert machine.run().output.endswith("\nB\n")
