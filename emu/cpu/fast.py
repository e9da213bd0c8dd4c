"""The compiled 6502 on the bus."""

import ctypes
from array import array

from emu.cpu import slots
from emu.cpu.core import NO_STOPS, Halt, Registers, stop_at
from emu.cpu.native import load_kernel
from emu.cpu.reference import ReferenceCpu
from emu.hardware.bus import ROM_START, Bus
from emu.hardware.keyboard import STROBE

_HALTS = {slots.AT_STOP_ADDRESS: Halt.STOP_ADDRESS, slots.AT_UNDOCUMENTED: Halt.UNDOCUMENTED}
_LONGEST_CALL = 1 << 26  # cycles; Python cannot see the user's Ctrl-C until a call returns
_FOR_EVER = 1 << 62


class FastCpu:
    def __init__(self, bus: Bus, onlookers: frozenset[int]) -> None:
        self._bus = bus
        self._kernel = load_kernel()
        self._reference = ReferenceCpu(bus, onlookers)
        self._memory = (ctypes.c_char * 0x10000).from_buffer(bus.memory)
        self._onlookers = stop_at(onlookers)
        self._state = array("q", [0]) * slots.SIZE
        self._state_address, _ = self._state.buffer_info()
        self._state[slots.READABLE_ROM] = ROM_START if bus.has_rom else 0x10000
        self.registers = Registers()

    @property
    def registers(self) -> Registers:
        return Registers._make(self._state[: slots.P + 1])

    @registers.setter
    def registers(self, registers: Registers) -> None:
        self._state[: slots.P + 1] = array("q", registers)

    def run(self, deadline: int, stops: bytes) -> Halt:
        bus, state, stops = self._bus, self._state, bytes(stops)
        state[slots.MUST_POLL], state[slots.GAME_PORT_KNOWN] = True, False
        while bus.cycles < deadline:
            state[slots.CYCLES] = bus.cycles
            state[slots.DEADLINE] = min(deadline, bus.cycles + _LONGEST_CALL)
            state[slots.LATCH], state[slots.DISPLAY_MODE] = bus.keyboard.latch, bus.switches.mode
            reason = self._kernel(self._memory, stops, self._onlookers, self._state_address)
            bus.cycles = state[slots.CYCLES]
            if clicks := state[slots.CLICK_COUNT]:
                bus.clicks.extend(state[slots.CLICKS : slots.CLICKS + clicks])
                state[slots.CLICK_COUNT] = 0
            if reason in _HALTS:
                return _HALTS[reason]
            if reason == slots.NEEDS_BUS:
                self._step_on_bus()
        return Halt.DEADLINE

    def step(self) -> bool:
        return self.run(self._bus.cycles + 1, NO_STOPS) is Halt.DEADLINE

    def _step_on_bus(self) -> None:
        """Have py65 run one instruction, then tell the kernel how the devices stand."""
        bus, state, keyboard = self._bus, self._state, self._bus.keyboard
        self._reference.registers = self.registers
        self._reference.step()
        self.registers = self._reference.registers
        state[slots.MUST_POLL] |= keyboard.has_key and keyboard.latch < STROBE
        buttons = [_FOR_EVER if down else 0 for down in bus.buttons]
        timers = map(bus.timer_ends, range(4))
        state[slots.HIGH_UNTIL : slots.CLICK_COUNT] = array("q", [0, *buttons, *timers])
        state[slots.GAME_PORT_KNOWN] = True
