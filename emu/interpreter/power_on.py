"""What switching on and pressing RESET do to the machine."""

from emu.applesoft import floats
from emu.applesoft.functions import POWER_ON_SEED
from emu.applesoft.memory import (
    BRK_HOOK,
    CURRENT_LINE,
    FLASH_BITS,
    HIMEM,
    LAST_SLOT,
    MEMORY_TOP,
    NONSENSE,
    ONERR_ARMED,
    OUTPUT_MASK,
    PRINT_DELAY,
    RESET_HOOK,
    RND_SEED,
    TRACING,
    USR_JUMP,
    install_program,
    reset_hooks,
    set_word,
    word,
)
from emu.cpu.core import Registers
from emu.hardware.bus import LORES_ON
from emu.hardware.text_page import row_address
from emu.interpreter import console, machine_code, prompt
from emu.interpreter.runtime import Runtime
from emu.interpreter.screen import BELL

COLD_START, POWER_UP, SHOW_BRK = 0xE000, 0xFAA6, 0xFA59
WARM_START, PROMPT, PRINT_TEXT, ILLEGAL_QUANTITY = 0xE003, 0xD43C, 0xDB3A, 0xE199
_JMP = 0x4C

_TITLE, _TITLE_COLUMN = bytes(code | 0x80 for code in b"APPLE ]["), 15


def switch_on(rt: Runtime) -> None:
    set_word(rt.ram, machine_code.BRK_VECTOR, machine_code.BRK_HANDLER)
    reset_hardware(rt)
    power_up(rt)


def show_title(rt: Runtime) -> None:
    rt.screen.home()
    start = row_address(0) + _TITLE_COLUMN
    rt.ram[start : start + len(_TITLE)] = _TITLE


def power_up(rt: Runtime) -> None:
    """Start as after switching on: show the title, find no disk, and start Applesoft."""
    show_title(rt)
    rt.ram[LAST_SLOT] = 0xC1  # where the search for a disk gave up
    set_word(rt.ram, BRK_HOOK, SHOW_BRK)
    set_reset_hook(rt.ram)
    start_applesoft(rt)


def start_applesoft(rt: Runtime) -> None:
    """Start Applesoft afresh, with no program."""
    ram = rt.ram
    for address, target in ((NONSENSE, PROMPT), (NONSENSE + 3, PRINT_TEXT), (USR_JUMP, ILLEGAL_QUANTITY)):
        ram[address] = _JMP
        set_word(ram, address + 1, target)
    ram[PRINT_DELAY], ram[FLASH_BITS], ram[TRACING], ram[ONERR_ARMED], ram[CURRENT_LINE + 1] = 1, 0, 0, 0, 255
    ram[OUTPUT_MASK] = 0xFF
    floats.store(ram, RND_SEED, POWER_ON_SEED)
    set_word(ram, HIMEM, MEMORY_TOP)
    install_program(ram, bytes(2))
    rt.clear()
    rt.memory_changed()
    console.write(rt, b"\r")
    rt.then(prompt.come_back)


def reset_hardware(rt: Runtime) -> None:
    """Show plain text in the whole window, from the keyboard to the screen."""
    rt.ram[OUTPUT_MASK] = 0xFF
    rt.bus.read(LORES_ON)
    rt.screen.text_mode()
    reset_hooks(rt.ram)


def check_byte(ram: bytearray) -> int:
    """Return what must follow the RESET hook, or else RESET takes the machine for just switched on."""
    return ram[RESET_HOOK + 1] ^ 0xA5


def set_reset_hook(ram: bytearray) -> None:
    set_word(ram, RESET_HOOK, WARM_START)
    ram[RESET_HOOK + 2] = check_byte(ram)


def reset(rt: Runtime) -> None:
    """Ring the bell, and go where the RESET hook points."""
    ram = rt.ram
    rt.stack.depth, rt.state.traced = 0, False
    reset_hardware(rt)
    console.send(rt, BELL)
    if ram[RESET_HOOK + 2] != check_byte(ram):
        power_up(rt)
        return
    if word(ram, RESET_HOOK) != WARM_START:
        machine_code.call(rt, Registers(word(ram, RESET_HOOK)))
    rt.then(prompt.come_back)
