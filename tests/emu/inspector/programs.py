"""Programs to inspect, and ways to start and read them."""

from emu.hardware.bus import CYCLES_PER_SECOND
from emu.inspector.sheet import Span

FRAME = CYCLES_PER_SECOND // 60

# Something of everything that an engine keeps outside RAM: frames, half-read input, machine code, a trap.
BUSY = """\
10 DIM A(9),N$(3): DEF FN S(X) = X * X: ONERR GOTO 200
20 FOR I = 768 TO 775: READ B: POKE I,B: NEXT : DATA 162,90,230,6,202,208,251,96
30 FOR I = 1 TO 3: GOSUB 100: NEXT
40 INPUT "NAME? ";N$(1): WAIT - 16384,128: GET K$
50 CALL 768: GR : COLOR= 5: HLIN 0,9 AT 3:Q = 1 / 0
100 A(I) = FN S(RND (1)):S$ = S$ + STR$ (I): PRINT S$;: RETURN
200 PRINT N$(1);K$; FRE (0): END
"""
BUSY_KEYS = "ADA\nZ"


def started(machine, listing, keys=""):
    machine.load(listing)
    machine.start(1)
    machine.type(keys)
    return machine


def state(machine):
    bus = machine.bus
    return machine.ram, bus.cycles, bus.switches, bus.keyboard.latch, machine.engine.position()


def play(driver, seconds):
    for _ in range(round(seconds * 60)):
        driver.advance(FRAME)


def play_until(done, driver, cycles=FRAME):
    for _ in range(3 * CYCLES_PER_SECOND // cycles):
        if done():
            return
        driver.advance(cycles)
    raise AssertionError("it did not happen in three seconds")


def press(driver, key):
    driver.apply(lambda machine: machine.press(key))


def text_of(row):
    return "".join(part.text if isinstance(part, Span) else "#" * part.width for part in row).rstrip()


def text(sheet):
    return "\n".join(text_of(row) for block in sheet for row in block.rows)


def inked(sheet, ink):
    """The text in one ink, a string for each row that has any."""
    rows = ([p for p in row if isinstance(p, Span) and p.ink is ink] for block in sheet for row in block.rows)
    return [text_of(row).strip() for row in rows if row]


def cell_of(sheet, words):
    """The middle of the first cell of the first row with these words."""
    for block in sheet:
        for number, row in enumerate(block.rows, block.top):
            if words in text_of(row):
                return block.column + text_of(row).index(words) + 0.5, number + 0.5
    raise AssertionError(f"{words!r} is not in\n{text(sheet)}")
