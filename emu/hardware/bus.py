"""The hardware that both engines share: memory, soft switches, speaker, game port and the one clock."""

from collections import deque
from typing import NamedTuple

from emu.hardware.keyboard import Keyboard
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

CYCLES_PER_PADDLE_UNIT = 11
_CLICKS_KEPT = 1 << 15


class Switches(NamedTuple):
    """The display's soft switches, in address order."""

    text: bool = True
    mixed: bool = False
    page2: bool = False
    hires: bool = False


class BusState(NamedTuple):
    ram: bytes
    cycles: int
    switches: Switches
    latch: int
    script: bytes
    typed: int
    paddles: tuple[int, ...]
    buttons: tuple[bool, ...]
    paddles_triggered: int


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
        self.paddles_triggered = -CYCLES_PER_SECOND
        self.clicks: deque[int] = deque(maxlen=_CLICKS_KEPT)  # the cycle of each
        self.transcript = Transcript()

    def read(self, address: int) -> int:
        """Read as a program does, with the side effects. To look without them, index `memory`."""
        if address < RAM_SIZE:
            return self.memory[address]
        if address < KEYBOARD_STROBE:
            return self.keyboard.poll()
        if address < ROM_START:
            return self._touch(address)
        if not self.has_rom:
            self.transcript.note(
                f"the program reads the ROM (first at ${address:04X}), which is all zeros here; try --rom",
                once="reads the ROM",
            )
        return self.memory[address]

    def write(self, address: int, value: int) -> None:
        if address < RAM_SIZE:
            self.memory[address] = value
        else:
            self._touch(address)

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
            self.paddles_triggered = self.cycles
        return 0

    def _game_input(self, line: int) -> bool:
        """Read a line of the game port: 0 is the cassette, 1 to 3 the buttons, and 4 to 7 the paddles'
        timers.
        """
        if line >= 4:
            return self.cycles - self.paddles_triggered < self.paddles[line - 4] * CYCLES_PER_PADDLE_UNIT
        return line > 0 and self.buttons[line - 1]

    @property
    def paddles_are_timing(self) -> bool:
        """Whether a paddle's timer may still be running."""
        return self.cycles - self.paddles_triggered <= 256 * CYCLES_PER_PADDLE_UNIT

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
            self.paddles_triggered,
        )

    def restore(self, state: BusState) -> None:
        keyboard = self.keyboard
        self.memory[:RAM_SIZE] = state.ram
        self.cycles = state.cycles
        self.switches = state.switches
        keyboard.latch, keyboard.script, keyboard.typed = state.latch, state.script, state.typed
        self.paddles[:] = state.paddles
        self.buttons[:] = state.buttons
        self.paddles_triggered = state.paddles_triggered
        while self.clicks and self.clicks[-1] > self.cycles:
            self.clicks.pop()
