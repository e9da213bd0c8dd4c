"""The part of DOS's state that is kept outside the Apple's RAM, such as which files are open."""

from enum import IntEnum
from typing import NamedTuple

from emu.cpu.core import Registers
from emu.disk.volume import RETURN, File
from emu.dos.syntax import Command
from emu.engine import Status

PAUSE = 256  # among the characters to print, a wait for a key


class Mode(IntEnum):
    """How DOS will treat the next printed character. It is kept in RAM, because programs POKE it."""

    LINE_START = 0  # text, or the Ctrl-D that begins a command
    COMMAND = 1
    TEXT = 2
    TYPED = 3  # the echo of keys, whose line may turn out to be a command
    READ_ECHO = 6  # the echo of a byte from a file
    EXEC_ECHO = 7


ECHOES = (Mode.READ_ECHO, Mode.EXEC_ECHO)


class Sequel(NamedTuple):
    """The work that a command leaves for the 6502: characters to print, then a call, then a jump."""

    codes: tuple[int, ...] = ()  # to print first
    call: int | None = None  # a routine to call then
    jump: int = 0  # where to go at last, in place of returning
    x: int = 0  # the X register for the jump, which carries an error's code
    sp: int | None = None  # the stack pointer for the jump, if it is to change


def codes_of(text: str) -> tuple[int, ...]:
    return tuple(RETURN if character == "\n" else ord(character) | 0x80 for character in text)


class OpenFile(NamedTuple):
    disk: int  # its position in Drives.disks
    file: File
    record_length: int = 1


class State:
    def __init__(self) -> None:
        self.command_length = 0
        self.reading = self.writing = self.executing = ""  # the names of files
        self.prefix = ""  # ProDOS's current folder
        self.line_length = 0  # of what ProDOS has given to an INPUT so far
        self.mends_the_stack = False  # whether an error drops what the command had pushed, as in ProDOS
        self.sequel = Sequel()
        self.caller = Registers()  # to go back to after the sequel
        self.trouble: tuple[int, str] | None = None  # an error still to report: its code and message
        self.outcome: Status | None = None  # how the run ended, while that waits for an EXEC file to finish
        self.is_at_work = False  # whether it has run a command since the last prompt
        self.has_failed = False
        self.is_starting = False  # whether Applesoft is on its way through a cold start
        self.greeting: Command | None = None  # to obey on reaching the prompt
        self.greets = False  # whether the prompt has been reached, so that the greeting is due
        self.files: dict[str, OpenFile] = {}

    def snapshot(self) -> tuple[object, ...]:
        files = tuple(
            (name, disk, type(file), tuple(vars(file).items()), length)
            for name, (disk, file, length) in self.files.items()
        )
        return tuple((vars(self) | {"files": files}).values())

    def restore(self, saved: tuple[object, ...]) -> None:
        vars(self).update(zip(list(vars(self)), saved, strict=True))
        files, self.files = vars(self)["files"], {}
        for name, disk, kind, fields, length in files:
            file = object.__new__(kind)
            vars(file).update(fields)
            self.files[name] = OpenFile(disk, file, length)
