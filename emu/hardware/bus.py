"""The hardware that both engines share: memory, soft switches, speaker, game port and the one clock."""

from collections import deque
from typing import NamedTuple

from emu.applesoft.routines import IDENTIFICATION
from emu.errors import Note, NoteKind, Remedy
from emu.hardware.keyboard import Keyboard
from emu.hardware.scanner import scanned_address
from emu.hardware.transcript import Transcript

CYCLES_PER_SECOND = 1_020_484

RAM_SIZE = 0xC000
ROM_START = 0xD000
KEYBOARD = 0xC000
KEYBOARD_STROBE = 0xC010
SPEAKER = 0xC030
GRAPHICS_ON, TEXT_ON, FULL_ON, MIXED_ON, PAGE_1_ON, PAGE_2_ON, LORES_ON, HIRES_ON = range(0xC050, 0xC058)
GAME_PORT = 0xC060
FIRST_PADDLE = 0xC064
PADDLE_TRIGGER = 0xC070
DISK_HEAD = 0xC0EC

CYCLES_PER_PADDLE_UNIT = 11
_CLICKS_KEPT = 1 << 15
_NO_DRIVE_HARDWARE = (
    "the program reads the disk drive's head itself, as fast loaders and copy protection do; this machine has"
    " only DOS, so the program may wait for ever, and needs a full emulator"
)


def is_floating(address: int) -> bool:
    """Say whether an address is a soft switch with nothing to say, which reads as the video's byte.

    The keyboard's strobe reads as zero, as it does in the recordings.
    """
    return KEYBOARD_STROBE + 16 <= address < 0xC100 and address & 0xFFF0 != GAME_PORT


class Switches(NamedTuple):
    """The display's soft switches, in address order."""

    text: bool = True
    mixed: bool = False
    page2: bool = False
    hires: bool = False

    @property
    def mode(self) -> int:
        """The switches as the bits that `scanned_address` takes."""
        return self.text | self.mixed << 1 | self.page2 << 2 | self.hires << 3


class BusState(NamedTuple):
    ram: bytes
    cycles: int
    switches: Switches
    latch: int
    script: bytes
    typed: int
    paddles: tuple[int, ...]
    buttons: tuple[bool, ...]
    timers_started: tuple[int, ...]


class Bus:
    def __init__(self, rom: bytes | None = None) -> None:
        # Never rebound or resized: the engines and the 6502 cores hold on to it.
        self.memory = bytearray(ROM_START) + (rom or bytes(0x10000 - ROM_START))
        self.has_rom = rom is not None
        self.cycles = 0
        self.switches = Switches()
        self.keyboard = Keyboard()
        self.paddles = [127] * 4
        self.buttons = [False] * 3
        self.timers_started = [-CYCLES_PER_SECOND] * 4  # the cycle at which each paddle's last began
        self.clicks: deque[int] = deque(maxlen=_CLICKS_KEPT)  # the cycle of each
        self.transcript = Transcript(self.memory)
        self.lower_case = False  # whether the adapter for it is fitted

    def read(self, address: int) -> int:
        """Read as a program does, with the side effects. To look without them, index `memory`."""
        if address < RAM_SIZE:
            return self.memory[address]
        if address < KEYBOARD_STROBE:
            return self.keyboard.poll()
        if address < ROM_START:
            return self._touch(address)
        if not self.has_rom:
            if address in IDENTIFICATION:
                return IDENTIFICATION[address]
            cause = f"the program reads the ROM (first at ${address:04X}), which is all zeros here; "
            self.transcript.note(Note(cause, Remedy.TRY_A_ROM), once="reads the ROM")
        return self.memory[address]

    def write(self, address: int, value: int) -> None:
        if address < RAM_SIZE:
            self.memory[address] = value
        else:
            self._touch(address)

    def write_indexed(self, address: int, value: int) -> None:
        """Write as POKE does, with an indexed store. The 6502 then touches the address twice."""
        if address >= RAM_SIZE:
            self._touch(address)
        self.write(address, value)

    def _touch(self, address: int) -> int:
        """Work a soft switch, which acts whether it is read or written."""
        device = address & 0xFFF0
        if device == KEYBOARD_STROBE:
            self.keyboard.clear_strobe()
        elif device == SPEAKER:
            self.clicks.append(self.cycles)
        elif GRAPHICS_ON <= address <= HIRES_ON:
            switch, on = divmod(address - GRAPHICS_ON, 2)
            self.switches = self.switches._replace(**{Switches._fields[switch]: bool(on)})
        elif device == GAME_PORT:
            return 0x80 if self._game_input(address % 8) else 0
        elif device == PADDLE_TRIGGER:
            for paddle in range(4):
                if self.timer_ends(paddle) <= self.cycles:
                    self.timers_started[paddle] = self.cycles
        elif address == DISK_HEAD:
            self.transcript.note(_NO_DRIVE_HARDWARE, NoteKind.LACKING, once="drive")
        return self.memory[scanned_address(self.cycles, self.switches.mode)] if is_floating(address) else 0

    def timer_ends(self, paddle: int) -> int:
        """Return the cycle at which a paddle's timer runs out. Until then it ignores the trigger."""
        return self.timers_started[paddle] + self.paddles[paddle] * CYCLES_PER_PADDLE_UNIT

    def _game_input(self, line: int) -> bool:
        """Read a line of the game port: 0 is the cassette, 1 to 3 the buttons, and 4 to 7 the paddles'
        timers.
        """
        if line >= 4:
            return self.cycles < self.timer_ends(line - 4)
        return line > 0 and self.buttons[line - 1]

    @property
    def paddles_are_timing(self) -> bool:
        """Whether a paddle's timer may still be running."""
        return self.cycles - max(self.timers_started) <= 256 * CYCLES_PER_PADDLE_UNIT

    def snapshot(self) -> BusState:
        keyboard = self.keyboard
        return BusState(
            bytes(memoryview(self.memory)[:RAM_SIZE]),
            self.cycles,
            self.switches,
            keyboard.latch,
            keyboard.script,
            keyboard.typed,
            tuple(self.paddles),
            tuple(self.buttons),
            tuple(self.timers_started),
        )

    def restore(self, state: BusState) -> None:
        keyboard = self.keyboard
        self.memory[:RAM_SIZE] = state.ram
        self.cycles = state.cycles
        self.switches = state.switches
        keyboard.latch, keyboard.script, keyboard.typed = state.latch, state.script, state.typed
        self.paddles[:] = state.paddles
        self.buttons[:] = state.buttons
        self.timers_started[:] = state.timers_started
        while self.clicks and self.clicks[-1] > self.cycles:
            self.clicks.pop()
