"""What the user has in use on the Program tab, and how it is stored and brought back."""

from collections.abc import Callable, Sequence
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory

from emu.errors import InputError, Note
from emu.machine import Machine
from emu.web.live import editing
from emu.web.live.document import UNTITLED, Document
from emu.web.live.drive import Drive
from emu.web.live.opening import Opened, safe_name
from emu.web.live.remedies import for_the_page
from emu.web.live.shelf import Shelf, Slot


class Work:
    """A program, a disk and a ROM, each with its slot on the shelf."""

    def __init__(self, shelf: Shelf, own_file: Opened | None, tell: Callable[[str], None]) -> None:
        """Bring back what was last in use. `own_file` is the listing or disk that the page was made from."""
        self.shelf, self.own_file = shelf, own_file
        self.document = Document(Slot(shelf, "program", tell))
        self.drive = Drive(Slot(shelf, "disk", tell))
        self.rom_slot, self._rom = Slot(shelf, "ROM", tell), b""
        before = shelf.recall()
        self.lower_case = bool(before.get("lower_case"))
        if own_file:
            self.open_own_file()
        else:
            self.drive.insert_blank()
        for name, *_ in shelf.files:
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
        kind = self.shelf.kind(name)
        if kind == "disk":
            self.drive.take(name)
        elif kind == "ROM":
            self._rom = self.rom_slot.take(name)
        else:
            self.document.take(name)

    def delete(self, name: str) -> bool:
        """Delete a file, and say whether it was in use. If so, an empty one takes its place."""
        self.shelf.delete(name)
        if name == self.document.slot.kept_name:
            self.document.begin(UNTITLED, "")
        elif name == self.drive.slot.kept_name:
            self.drive.insert_blank()
        elif name == self.rom_slot.kept_name:
            self.set_rom("", b"")
        else:
            return False
        return True

    def rename(self, old: str | None, typed: str) -> None:
        """Rename a file on the shelf, or for None the program in the editor. It keeps its ending."""
        if old is None:
            self.document.keep()
            old = self.document.slot.name
        if not typed.strip(" ."):
            raise InputError("A name needs at least one letter or digit.")
        ending = PurePosixPath(old).suffix
        new = safe_name(typed.strip() + ending * (not typed.strip().lower().endswith(ending.lower())))
        if new != old:
            self.shelf.rename(old, new)
            for slot in self._slots:
                if slot.kept_name == old:
                    slot.name = new
        self.remember()

    def remember(self) -> None:
        if (in_use := self._in_use()) != self._remembered:
            self._remembered = in_use
            self.shelf.remember(**in_use)

    @property
    def _slots(self) -> tuple[Slot, ...]:
        return self.document.slot, self.drive.slot, self.rom_slot

    def _in_use(self) -> dict[str, object]:
        names = (slot.kept_name for slot in self._slots)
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

    def as_python(self) -> editing.Port:
        return editing.as_python(self._document.text, self._document.slot.name, self._work.lower_case)

    def repair(self) -> None:
        text, is_whole = editing.repaired(self._document.text, self._work.lower_case)
        if not is_whole:
            self._document.slot.begin(self._document.slot.name)  # which leaves the old text on the shelf
        self._document.change(text)
