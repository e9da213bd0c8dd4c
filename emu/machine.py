"""The public face of the Apple: load, type, run, look, snapshot."""

from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from emu.applesoft import readout
from emu.applesoft.memory import PROGRAM, PROGRAM_END, PROGRAM_START, install_program, word
from emu.applesoft.names import Kind
from emu.applesoft.tokens import Line, read_lines
from emu.engine import Device, Engine, OpenLoop, Result, Status, Visit, Wait
from emu.errors import InputError
from emu.hardware.bus import CYCLES_PER_SECOND, RAM_SIZE, Bus, BusState
from emu.hardware.keyboard import key_codes
from emu.hardware.text_page import screen_rows, visible_bytes
from emu.listing import Listing, read_listing
from emu.peripherals import Cards

__all__ = ["LARGEST_SEED", "Machine", "Result", "Snapshot"]

if TYPE_CHECKING:
    from emu.disk import DiskArgument
    from emu.disk.volume import Disk
    from emu.dos import Dos
    from emu.peripherals.draws import Draws

LARGEST_SEED = 999_999_999


class Snapshot(NamedTuple):
    """A whole machine at one moment, for `Machine.restore`. Its fields are private."""

    bus: BusState
    engine: object
    started: int
    devices: tuple[object, ...] = ()


class Machine:
    """An Apple ][+, switched on and waiting at the prompt.

    >>> apple = Machine()
    >>> apple.load('10 INPUT "N? ";N: PRINT N/3')
    >>> apple.start()
    >>> apple.type("1\\n")
    >>> apple.run().screen[:2]
    ['N? 1', '.333333333']
    >>> apple.variable("N")
    1.0

    What docs/python.md does not name, such as `bus`, `engine` and `follow`, is for our own tools.
    """

    def __init__(
        self,
        rom: str | PathLike[str] | None = None,
        cpu: str | None = None,
        disk: "DiskArgument | None" = None,
        write_protected: bool = False,
        *,
        lower_case: bool = False,
        printer: str | PathLike[str] | None = None,
    ) -> None:
        """Switch on. Without `rom`, the built-in interpreter runs. `cpu` is "py65" or "fast".

        `disk` is the path of an image or a folder for drive 1, or a list of two for both drives. What the
        machine writes is saved there, unless it is `write_protected`.
        """
        self.engine: Engine
        self.devices: list[Device] = []
        if rom is None:
            from emu.interpreter.engine import Interpreter

            self.bus = Bus()
            self.engine = Interpreter(self.bus, cpu)
        else:
            from emu.rom import RomEngine, read_rom

            image, warning = read_rom(Path(rom))
            self.bus = Bus(image)
            if warning:
                self.bus.transcript.note(warning)
            self.engine = RomEngine(self.bus, cpu)
        self.lower_case = lower_case
        self._printer = None
        if printer is not None:
            from emu.peripherals.printer import Printer

            self._printer = Printer(self.bus.memory, Path(printer))
        self._attach(Cards(self.bus, self._printer))
        self._started = self.bus.cycles
        self._dos: Dos | None = None
        self._polls_with_no_key: int | None = None
        if disk:
            from emu.disk import disks_for_drives

            for drive, each in enumerate(disks_for_drives(disk, write_protected), 1):
                self.insert(each, drive)

    def _attach(self, device: Device) -> None:
        self.devices.append(device)
        self.engine.attach(device)

    def control_draws(self) -> "Draws":
        """Take charge of RND, so that its numbers can be counted and chosen. Call it once, before `start`."""
        from emu.peripherals.draws import Draws

        self._attach(draws := Draws(self.bus))
        return draws

    def insert(self, disk: "Disk", drive: int = 1) -> None:
        """Put a disk in a drive. If that brings DOS to the machine, any program stops, and is kept."""
        if self._dos is None:
            from emu.dos import Dos

            self._dos = Dos(self.bus)
        if not self._dos.needs_starting(disk, drive):
            self._dos.drives.insert(disk, drive)
            return
        self._dos.check_room(word(self.bus.memory, PROGRAM_END))
        self._dos.drives.insert(disk, drive)
        self._stop_any_program()
        self._dos.start()
        if self._dos not in self.devices:
            self._attach(self._dos)
        self.engine.memory_changed()
        self.update_files()

    @property
    def disks(self) -> "list[Disk]":
        """The disks in the drives."""
        return self._dos.drives.loaded if self._dos else []

    @property
    def last_program(self) -> tuple[int, str]:
        """How many programs have been read from a disk, and the name of the last."""
        return self._dos.drives.last_program if self._dos else (0, "")

    def boot(self, file: str | None = None, seed: int | None = None) -> None:
        """Do as `start` does, with the disk's greeting or a named file. With neither, show the catalog."""
        if not (self._dos and self.disks):
            raise InputError("there is no disk to start from")
        self._stop_any_program()
        greeting = self._dos.load_first_program(file)
        self.engine.memory_changed()
        self.start(seed)
        self._dos.greet_with(greeting)

    def _stop_any_program(self) -> None:
        if self._dos and self._dos.is_at_work:
            self._dos.connect()  # so that RESET leads to the prompt, whatever the program has arranged
            self.reset()
        elif self.is_running:
            self.reset()

    def load(self, listing: str | bytes | PathLike[str] | Listing) -> None:
        """Replace the program with a listing: its text, a file's bytes, or the Path of a file."""
        if not isinstance(listing, Listing):
            listing = read_listing(listing, self.lower_case)
        for note in listing.notes:
            self.bus.transcript.note(note)
        if self._dos and self.disks:
            self._dos.check_room(PROGRAM_START + len(listing.image))
        self._stop_any_program()
        install_program(self.bus.memory, listing.image)
        self.engine.memory_changed()

    def start(self, seed: int | None = None) -> None:
        """Clear the screen and RUN, as if `X=RND(-seed)` had been typed first. `run` then does the work."""
        if seed is not None and not 0 <= seed <= LARGEST_SEED:
            raise InputError(f"the seed must be from 0 to {LARGEST_SEED}, not {seed}")
        if self._dos and self._dos.is_at_work:
            self._stop_any_program()
        self.engine.start(seed)
        if self._dos:
            self._dos.see_a_run()
        self.bus.transcript.take_output()
        self.bus.transcript.forget_topics()
        self._started = self.bus.cycles

    def type(self, keys: str) -> None:
        """Queue keys. Each goes down when the program next reads the keyboard and finds none waiting."""
        self.bus.keyboard.queue(key_codes(keys, self.lower_case))

    def press(self, key: str) -> None:
        """Press a key now, replacing one that the program has not taken. "\\x03" is Ctrl-C."""
        for code in key_codes(key, self.lower_case):
            self.bus.keyboard.press(code)

    def run(self, max_seconds: float = 600) -> Result:
        """Run until the program stops or wants a key, or for at most so many emulated seconds."""
        status = self.engine.run(self._begin_slice(round(max_seconds * CYCLES_PER_SECOND)))
        self.update_files()
        output, text = self.bus.transcript.take_output()
        return Result(status.value, output, self.screen, self.cycles, text)

    def advance(self, cycles: int) -> Status:
        """Let time pass as on a desk: through stops to the prompt, and on while it waits. Keeps no output."""
        deadline = self._begin_slice(cycles)
        while (status := self.engine.run(deadline)) not in (Status.RUNNING, Status.WAITING):
            pass
        if status is Status.WAITING:
            self.engine.idle(deadline)
        self.update_files()
        self.bus.transcript.take_output()
        return status

    def follow(self, visit: Visit, cycles: int) -> Status:
        """Run until the program stops or wants a key, calling `visit` with the address of each statement.

        It pauses, with RUNNING, after so many cycles or where `visit` returns True.
        """
        return self.engine.follow(self._begin_slice(cycles), visit)

    def _begin_slice(self, cycles: int) -> int:
        if self._dos:
            self._dos.drives.commits = True
        keyboard = self.bus.keyboard
        self._polls_with_no_key = None if keyboard.has_key else keyboard.polls
        return self.bus.cycles + cycles

    @property
    def is_polling(self) -> bool:
        """Whether, when it last ran, the program read the keyboard and no key was there to be had.

        A program that watches the keyboard with PEEK never stops to wait, so this is how to tell.
        """
        return self._polls_with_no_key not in (None, self.bus.keyboard.polls)

    @property
    def is_running(self) -> bool:
        """Whether a program is under way, even if it waits for a key."""
        return self.engine.position() is not None

    @property
    def wants_a_line(self) -> bool:
        """Whether it is an INPUT that waits, after a run that stopped for a key."""
        return self.engine.waiting_for() is Wait.INPUT

    @property
    def loops(self) -> list[tuple[object, float]]:
        """The open FOR loops, outermost first, each as the value of its variable and its limit."""
        loops = (frame for frame in self.engine.frames() if isinstance(frame, OpenLoop))
        return [(readout.value_at(self.bus.memory, loop.variable, Kind.REAL), loop.limit) for loop in loops]

    def update_files(self) -> None:
        """Bring the files on the host up to date, as `run` does. It is for those who drive the engine."""
        if self._printer:
            self._printer.flush()
        if self._dos:
            self._dos.save()

    def has_lost_work(self) -> bool:
        """Say whether something that was written to a disk has not reached its file or folder."""
        return self._dos is not None and self._dos.has_lost_work()

    def reset(self) -> None:
        """Press RESET: back to the prompt, keeping the program and its variables."""
        self.engine.reset()

    def snapshot(self) -> Snapshot:
        devices = tuple(device.snapshot() for device in self.devices)
        return Snapshot(self.bus.snapshot(), self.engine.snapshot(), self._started, devices)

    def restore(self, snapshot: Snapshot) -> None:
        """Go back to a snapshot of this machine, or of another with the same engine."""
        if any(snapshot.devices[len(self.devices) :]):
            raise InputError("a snapshot of a machine with a disk does not suit one without")
        self.bus.restore(snapshot.bus)
        self.engine.restore(snapshot.engine)
        states = *snapshot.devices, None  # DOS may have come since
        for device, state in zip(self.devices, states, strict=False):
            device.restore(state)
        self._started = snapshot.started

    def take_disks_from(self, snapshot: Snapshot) -> bool:
        """Have the disks as they are in a later snapshot, or return False if that is not safe."""
        states = dict(zip(self.devices, snapshot.devices, strict=False))
        return self._dos is None or self._dos.take_disks_from(states.get(self._dos))

    def picture(self, colour: str = "full") -> bytes:
        """Return the screen as a PNG file of 560 by 384. `colour` may also be "white", "green" or "amber"."""
        from emu.video.frame import capture
        from emu.video.still import png_bytes

        return png_bytes(capture(self), colour)

    def _repr_png_(self) -> bytes:
        """Have Jupyter show a machine as its screen."""
        return self.picture()

    def take_notes(self) -> list[str]:
        """Return the messages for the user since the last call, such as why a run could not go on."""
        return list(map(str, self.bus.transcript.take_notes()))

    @property
    def lower_case(self) -> bool:
        """Whether the lower-case adapter is fitted. It can be set at any time."""
        return self.bus.lower_case

    @lower_case.setter
    def lower_case(self, fitted: bool) -> None:
        self.bus.lower_case = fitted

    @property
    def cycles(self) -> int:
        """The cycles since RUN, which are counted on a ROM and estimated on the interpreter."""
        return self.bus.cycles - self._started

    @property
    def ram(self) -> bytes:
        return bytes(memoryview(self.bus.memory)[:RAM_SIZE])

    @property
    def screen(self) -> list[str]:
        """The 24 rows of text page 1, without trailing spaces."""
        return screen_rows(self.text_page, self.lower_case)

    @property
    def text_page(self) -> bytes:
        """The 960 screen codes of text page 1, row by row. Unlike `screen`, it tells inverse from normal."""
        return visible_bytes(self.bus.memory)

    @property
    def program(self) -> list[Line]:
        """The lines now in memory; `str(line)` is the text of one."""
        return [line for _, line in read_lines(self.bus.memory, word(self.bus.memory, PROGRAM))]

    def variable(self, name: str) -> float | int | str:
        """Return the value of a simple variable such as "S1", "N%" or "A$".

        One never set is zero or empty.
        """
        return readout.variable_value(self.bus.memory, name)

    def array(self, name: str) -> readout.Array:
        """Return an array as it is now, such as `array("PX")[3, 5, 4]`. Raises KeyError if there is none."""
        return readout.find_array(self.bus.memory, name)
