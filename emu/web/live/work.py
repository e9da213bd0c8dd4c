"""What the user has in use on the Program tab, and how it is stored and brought back."""

from collections.abc import Callable, Sequence
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory

from emu.errors import InputError, Note
from emu.machine import Machine
from emu.web.live import editing
from emu.web.live.document import UNTITLED, Document
from emu.web.live.drive import Drive
from emu.web.live.opening import Opened
from emu.web.live.remedies import for_the_page
from emu.web.live.shelf import Shelf, Slot


class Work:
    """A program, a disk and a ROM, each with its slot on the shelf."""

    def __init__(self, shelf: Shelf, own_file: Opened | None, tell: Callable[[str], None]) -> None:
        """Bring back what was last in use. `own_file` is the listing or disk that the page was made from."""
        self.shelf, self.own_file = shelf, own_file
        self.document = Document(Slot(shelf, "program"))
        self.drive = Drive(Slot(shelf, "disk"))
        self.rom_slot, self._rom = Slot(shelf, "ROM"), b""
        before = shelf.recall()
        self.lower_case = bool(before.get("lower_case"))
        if own_file:
            self.open_own_file()
        else:
            self.drive.insert_blank()
        for name, _ in shelf.files:
            if name in before.get("open", ()):
                try:
                    self.take(name)
                except InputError as error:
                    tell(for_the_page(error))
        self._remembered = self._in_use()

    def new_machine(self) -> Machine:
        with TemporaryDirectory() as scratch:
            rom = Path(scratch, self.rom_slot.name) if self._rom else None
            if rom:
                rom.write_bytes(self._rom)
            return Machine(rom, disk=self.drive.disk, lower_case=self.lower_case)

    def begin_program(self, name: str, data: bytes) -> Sequence[str]:
        """Put a listing in the editor, and return the loader's notes."""
        try:
            text, notes = editing.text_of(data, self.lower_case)
        except InputError as error:
            raise InputError(Note(f"{name}: ", error)) from None
        self.document.begin(f"{PurePosixPath(name).stem}.bas", text)
        return notes

    def set_rom(self, name: str, image: bytes) -> None:
        """An empty image brings back the built-in interpreter."""
        self._rom = image
        self.rom_slot.begin(name)
        if image:
            self.rom_slot.keep(image)

    def open_own_file(self) -> None:
        """A listing has no disk with it, just as in `applesoft run`."""
        assert self.own_file is not None
        name, data, kind = self.own_file
        if kind == "disk":
            self.document.begin(UNTITLED, "")
            self.drive.insert(name, data)
        else:
            self.begin_program(name, data)
            self.drive.eject()

    def take(self, name: str) -> None:
        """Turn to a file that is on the shelf."""
        kind = dict(self.shelf.files).get(name)
        if kind == "disk":
            self.drive.take(name)
        elif kind == "ROM":
            self._rom = self.rom_slot.take(name)
        else:
            self.document.take(name)

    def delete(self, name: str) -> None:
        self.shelf.write(name, None)

    def remember(self) -> None:
        if (in_use := self._in_use()) != self._remembered:
            self._remembered = in_use
            self.shelf.remember(**in_use)

    def _in_use(self) -> dict[str, object]:
        names = (slot.kept_name for slot in (self.document.slot, self.drive.slot, self.rom_slot))
        return {"open": list(filter(None, names)), "lower_case": self.lower_case}


class Editor:
    """Answers the page's editor. None of this touches the machine."""

    def __init__(self, work: Work) -> None:
        self._work, self._document = work, work.document

    def edit(self, text: str) -> None:
        self._document.edit(text)
        self._work.remember()

    def colours(self, rows: list[str]) -> list[list[tuple[int, int, str]]]:
        return list(map(editing.colours, rows))

    def check(self) -> editing.Checked:
        return editing.report(self._document.text, self._work.lower_case, bool(self._work.drive.disk))

    def repair(self) -> None:
        self._document.change(editing.repaired(self._document.text, self._work.lower_case))
