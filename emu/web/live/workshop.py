"""The Program tab: it makes a machine of the user's work, and keeps the two in step."""

from collections.abc import Callable, Sequence
from random import randrange

from emu import shipped
from emu.engine import Wait
from emu.errors import InputError, Note
from emu.machine import Machine
from emu.session.dialogs import CTRL_C
from emu.session.options import Options
from emu.session.session import Session
from emu.web.live import links
from emu.web.live.document import UNTITLED
from emu.web.live.links import Link
from emu.web.live.opening import Opened, recognised, safe_name
from emu.web.live.remedies import for_the_page
from emu.web.live.shelf import Shelf
from emu.web.live.tab import FRONT_END, Shared, Tab
from emu.web.live.wire import State
from emu.web.live.work import Editor, Work

_FRESH_SEEDS = (1, 1_000_000)
_FRAMES_BETWEEN_LOOKS = 10  # for changes to the program and the disk
_FRAMES_OF_GRACE = 15  # for a program to stop by itself


class Workshop(Tab):
    """Each run has a machine that was just switched on, so that a link repeats it exactly."""

    def __init__(self, shelf: Shelf, own_file: Opened | None, tell: Callable[[str], None]) -> None:
        self.work, self._tell = Work(shelf, own_file, tell), tell
        self.editor = Editor(self.work)
        self._document, self._drive = self.work.document, self.work.drive
        self._frames = self._last_frame_of_grace = 0
        own = [shipped.Demo("", own_file.name, "As this page came")] if own_file else []
        self._demos = own + shipped.demos()

    @property
    def revision(self) -> int:
        return self._document.revision

    def follow(self, link: Link) -> None:
        seed = links.seed_of(link)
        if "program" in link:
            self._document.begin(safe_name(link.get("name", UNTITLED)), links.unpacked(link["program"]))
            self._document.keep()
            self.work.lower_case = links.switch_in(link, "lower-case")
            if links.switch_in(link, "no-disk"):
                self._drive.eject()
            elif not self._drive.disk:
                self._drive.insert_blank()
        if self.work.own_file and self.work.own_file.kind == "disk" and not self._document.text:
            self.boot(None, seed)
        elif self._document.text and (self.work.own_file or "program" in link or seed is not None):
            self._switch_on(lambda machine: machine.start(seed), seed)
        else:
            self._switch_on()
        self._document.given_seed = link.get("seed", "")

    def share(self) -> Shared:
        if not self._document.text.strip():
            raise InputError("There is no program to share yet.")
        link = {"name": self._document.slot.name}
        link |= {} if self._document.seed is None else {"seed": str(self._document.seed)}
        link |= {"lower-case": "1"} if self.work.lower_case else {}
        link |= {} if self._drive.disk else {"no-disk": "1"}
        link["program"] = links.packed(self._document.text)
        words = "This link holds your program, and runs it"
        words += " with the same random numbers as your last run." if "seed" in link else "."
        return Shared(link, words + " It does not hold your disk." * bool(self._drive.slot.kept_name))

    def state(self) -> State:
        self._frames += 1
        has_just_saved = self._drive.has_changes and self._machine.engine.waiting_for()
        if has_just_saved or self._document.is_rewound or self._frames % _FRAMES_BETWEEN_LOOKS == 0:
            self.keep_up()
        if (
            self._frames == self._last_frame_of_grace
            and self._machine.engine.waiting_for() is not Wait.PROMPT
        ):
            self.session.reset()
        name, rom = self._document.slot.name, self.work.rom_slot.name
        return {
            "document": self._document.replacement,
            "workshop": {"name": name, "lower_case": self.work.lower_case, "rom": rom},
            "seed": self._document.given_seed,
            "demos": self._demos,
            "disk": self._drive.state(),
            "work": self.work.shelf.files,
        }

    def keep_up(self) -> None:
        if live := self._session and self._session.live:
            self._document.follow(live.machine, live.driver.replaying)
            if not live.driver.replaying:
                self._drive.keep_changes()
            self.work.remember()

    def follow_other_tabs(self, new_name: str | None) -> None:
        """Turn to what another tab has stored in our files. `new_name` is of a file that it has made."""
        self.keep_up()
        program, disk = self._document.slot, self._drive.slot
        if program.is_stale:
            self._document.take(program.name)
            self._tell(f"{program.name} was changed in another tab, and this one now shows that.")
        is_first_write = new_name == disk.name and self.work.shelf.kind(disk.name) == "disk"
        is_idle = not (self._session and self._machine.is_running)
        if (disk.is_stale or is_first_write) and is_idle:
            self._drive.take(disk.name)
            self._switch_on()
            self._tell(f"{disk.name} was written to in another tab, and this one now has that disk.")

    def key(self, key: str, repeated: bool) -> None:
        if key != CTRL_C:
            self._catch_machine_up()
        super().key(key, repeated)
        self.keep_up()  # in case that ended a rewind, before the key has any effect

    def paste(self, text: str) -> None:
        self._catch_machine_up()
        super().paste(text)
        self.keep_up()

    def run(self, typed_seed: str = "") -> None:
        given = links.seed_of({"seed": typed_seed})
        seed = randrange(*_FRESH_SEEDS) if given is None else given
        if not self._document.text.strip():
            raise InputError("There is no program to run yet. Type one in the editor, or open a demo.")
        self._switch_on(lambda machine: machine.start(seed), seed)

    def stop(self) -> None:
        """Press Ctrl-C, so that CONT can go on. A program that takes no notice of that is soon RESET."""
        if self._machine.engine.waiting_for() is not Wait.PROMPT:
            self.session.key(CTRL_C)
            self._last_frame_of_grace = self._frames + _FRAMES_OF_GRACE

    def new(self) -> None:
        self._document.begin(UNTITLED, "")
        self._switch_on()

    def open(self, files: Sequence[tuple[str, bytes]]) -> None:
        for name, data, kind in recognised(files):
            if kind == "ROM":
                self.work.set_rom(name, data)
                self._switch_on()
                self._tell(f"The Apple now runs on your ROM, {name}.")
            elif kind == "disk":
                self._drive.insert(name, data)
                self._drive.keep()
                self.boot(None)
            else:
                notes = self.work.begin_program(name, data)
                self._document.keep()
                self._switch_on()
                self._tell("; ".join([f"Opened {name}", *map(for_the_page, notes)]) + ".")

    def open_demo(self, name: str) -> None:
        if name:
            self.work.begin_program(f"{name}.bas", shipped.listings()[name].read_bytes())
            self._document.keep()
            self.run()
        else:
            self.work.open_own_file()
            self.follow({})

    def open_kept(self, name: str) -> None:
        self.work.take(name)
        self._switch_on()

    def delete(self, name: str) -> None:
        if self.work.delete(name):
            self._switch_on()

    def edit(self, name: str, text: str, line: int) -> None:
        """Open a program at one of its lines. If none of that name is kept, it starts as `text`."""
        if self.work.shelf.kind(name) == "program":
            self._document.take(name)
        else:
            self._document.begin(name, text)
            self._document.keep()
        self._switch_on()
        self._document.point_at(line)

    def boot(self, file: str | None, seed: int | None = None) -> None:
        """Run a program on the disk: the one that is named, or else the greeting."""
        self._document.begin(UNTITLED, "")
        self._switch_on(lambda machine: machine.boot(file, seed), seed)

    def insert_blank(self) -> None:
        self._drive.insert_blank()
        self._switch_on()

    def eject(self) -> None:
        self._drive.eject()
        self._switch_on()

    def remove_rom(self) -> None:
        self.work.set_rom("", b"")
        self._switch_on()

    def set_lower_case(self, fitted: bool) -> None:
        self.work.lower_case = fitted
        self._switch_on()

    def program_file(self) -> dict[str, object]:
        return {"name": self._document.slot.name, "data": self._document.text.encode(errors="replace")}

    @property
    def _machine(self) -> Machine:
        assert self.session.live is not None
        return self.session.live.machine

    def _switch_on(self, start: Callable[[Machine], None] | None = None, seed: int | None = None) -> None:
        """Put a fresh machine on show, with the editor's program in it if that can be loaded."""
        if self._session and self._session.live:
            self._session.live.leave_the_past()  # or the disk would stay as it was then
        machine = self.work.new_machine()
        self._document.see_a_new_machine()
        try:
            machine.load(self._document.hand_over(self.work.lower_case))
            if start:
                start(machine)
                self._document.seed = seed
        except InputError as error:
            self._tell(for_the_page(error))
        self._stage(Session(machine, Options(), FRONT_END))
        self._last_frame_of_grace = 0
        self.work.remember()

    def _catch_machine_up(self) -> None:
        """Load any edits before a key reaches the prompt, so that RUN, LIST and SAVE see them."""
        live = self.session.live
        if not live or live.machine.is_running:
            return
        self._document.is_typed_at = True
        if self._document.is_newer_than(live.machine):
            try:
                listing = self._document.hand_over(self.work.lower_case)
                live.driver.apply(lambda machine: machine.load(listing))
            except InputError as error:
                self._document.is_ahead = True
                advice = "The Apple takes no command until the program in the editor is mended: "
                raise InputError(Note(advice, error)) from None
