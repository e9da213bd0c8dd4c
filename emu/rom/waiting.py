"""The ROM's two loops that wait for a key: whether one is stuck, and how to skip its laps."""

from emu.applesoft.memory import ADDRESS_ARGUMENT, KEY_COUNTER, set_word, word
from emu.cpu.core import Cpu, stop_at
from emu.hardware.bus import KEYBOARD, KEYBOARD_STROBE, Bus
from emu.rom.landmarks import KEY_WAIT_HAS_READ, WAIT_HAS_READ, WAIT_LOOP

_KEY_WAIT_LAP = 15  # cycles
_KEY_WAIT_CARRY = 4  # more in a lap that carries into the counter's high byte
_WAIT_LAP = 14
_LAP_OVER = stop_at([WAIT_LOOP.start, WAIT_LOOP.stop])


def wants_key(bus: Bus, cpu: Cpu) -> bool:
    """Say whether a loop has just read the keyboard in vain, and will go on so until a key comes."""
    if bus.keyboard.has_key:
        return False
    registers, cycles = cpu.registers, bus.cycles
    if registers.pc == KEY_WAIT_HAS_READ:
        return True
    if registers.pc != WAIT_HAS_READ or not KEYBOARD <= word(bus.memory, ADDRESS_ARGUMENT) < KEYBOARD_STROBE:
        return False
    # WAIT may just as well be waiting for no key, so try the rest of the lap and take it back.
    cpu.run(cycles + _WAIT_LAP, _LAP_OVER)
    goes_round = cpu.registers.pc == WAIT_LOOP.start
    cpu.registers, bus.cycles = registers, cycles
    return goes_round


def skip_laps(bus: Bus, pc: int, deadline: int) -> None:
    """Leave the machine as it would be at the end of the first lap to reach the deadline."""
    remaining = max(deadline - bus.cycles, 0)
    if pc == WAIT_HAS_READ:
        bus.cycles += remaining + -remaining % _WAIT_LAP
    elif pc == KEY_WAIT_HAS_READ:
        counter = word(bus.memory, KEY_COUNTER)
        laps = remaining * 256 // _key_wait_cycles(0, 256)  # never too many, and at most two short
        while _key_wait_cycles(counter, laps) < remaining:
            laps += 1
        bus.cycles += _key_wait_cycles(counter, laps)
        set_word(bus.memory, KEY_COUNTER, counter + laps)


def _key_wait_cycles(counter: int, laps: int) -> int:
    return laps * _KEY_WAIT_LAP + (counter % 256 + laps) // 256 * _KEY_WAIT_CARRY
