"""What is plugged into the machine: perhaps a printer, and otherwise nothing. Both engines share it."""

from typing import TYPE_CHECKING, cast

from emu.applesoft.errors import UnsupportedError
from emu.applesoft.memory import INPUT_HOOK, slot_of, word
from emu.cpu.core import Registers, after_return
from emu.engine import Device
from emu.errors import Note, Remedy
from emu.hardware.bus import Bus

if TYPE_CHECKING:
    from emu.peripherals.printer import Paper, Printer

PRINTER_SLOT = 1
TAPE_WRITE, TAPE_READ = 0xFECD, 0xFEFD  # the Monitor's routines, which every cassette command ends in

_NEEDS = {
    PRINTER_SLOT: Note("a printer in slot 1; ", Remedy.ADD_A_PRINTER),
    3: "an 80-column card in slot 3, which this machine does not have",
    6: Note("a disk drive in slot 6; ", Remedy.ADD_A_DRIVE),
}
_CASSETTE = Note(
    "a cassette, and there is no tape in this machine; to SAVE and LOAD by name, ", Remedy.USE_A_DISK
)


class Cards(Device):
    """The Device for the slots and the cassette. Where a real Apple would crash or hang, it says why."""

    traps = (*range(0xC100, 0xC800), TAPE_WRITE, TAPE_READ)

    def __init__(self, bus: Bus, printer: "Printer | None") -> None:
        self._memory = bus.memory
        self._printer = printer

    def trap(self, registers: Registers) -> Registers:
        slot = slot_of(registers.pc)
        if slot != PRINTER_SLOT or not self._printer:
            needs = _NEEDS.get(slot, f"a card in slot {slot}, which this machine does not have")
            raise UnsupportedError(Note("the program needs ", needs if slot else _CASSETTE))
        if slot_of(word(self._memory, INPUT_HOOK)) == PRINTER_SLOT:
            raise UnsupportedError("the program wants keys from slot 1, which holds the printer")
        self._printer.take(registers.a)
        return after_return(self._memory, registers)

    def take_text(self, hook: int, codes: bytes) -> None:
        """Leave each character to the trap."""

    def connect(self) -> None:
        """Do nothing, since a card takes the hooks only when a program gives them to it."""

    def snapshot(self) -> object:
        return self._printer and self._printer.paper

    def restore(self, state: object) -> None:
        if self._printer and state:
            self._printer.wind_to(cast("Paper", state))
