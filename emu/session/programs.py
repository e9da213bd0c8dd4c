"""Putting another program in the machine: a file, a disk, a demo, or one that was never saved."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from emu import shipped
from emu.errors import InputError
from emu.listing import Listing, read_listing
from emu.listing.escapes import printable
from emu.machine import Machine
from emu.session.cards import Card, Choice, Text, Tone
from emu.session.dialogs import Dialog, pick
from emu.session.disks import Drives
from emu.session.files import file_to_open
from emu.session.front_end import Draft, FrontEnd
from emu.session.saving import ProgramFile
from emu.session.subjects import LiveMachine

_LINES_PREVIEWED, _PREVIEW_COLUMNS = 8, 36


class Programs:
    """Each way in first offers to save the program that is there, and afterwards calls `opened`."""

    def __init__(
        self,
        live: LiveMachine,
        path: Path | None,
        front_end: FrontEnd,
        tell: Callable[[str], None],
        opened: Callable[[str], None],
    ) -> None:
        self.live = live
        self.file = ProgramFile(live, path, tell, front_end.files, front_end.drafts)
        self._files, self._drafts = front_end.files, front_end.drafts
        self.drives = Drives(live, front_end.files, tell)
        self._folder = Path()
        self._tell = tell
        self._opened = opened

    def open(self, path: Path | None = None) -> Dialog[None]:
        if path is None:
            path = yield from file_to_open(self._files, self._folder)
            self._folder = path.parent
        if self._files.is_disk(path):
            yield from self._open_disk(path)
            return
        yield from self._replace(
            self._files.read_listing(path, self.live.machine.lower_case), path.name, path
        )
        self._tell(f"Opened {path}. Type RUN or LIST.")

    def open_demo(self) -> Dialog[None]:
        demos = {
            Choice(demo.title, str(number), demo.summary): demo
            for number, demo in enumerate(shipped.demos(), 1)
        }
        demo = yield from pick(Card("Demos"), demos)
        yield from self._replace(read_listing(shipped.listings()[demo.name]), demo.title)
        self.live.run()

    def lost_drafts(self) -> list[Draft]:
        return self._drafts.abandoned() if self._drafts else []

    def recover(self) -> Dialog[None]:
        """Offer the programs that other sittings left unsaved. One that is not chosen stays on offer."""
        drafts = self.lost_drafts()
        if not (self._drafts and drafts):
            self._tell("There is no unsaved program left to recover.")
            return
        names = {
            Choice(f"{number}. {printable(draft.name)}", detail=draft.when): draft
            for number, draft in enumerate(drafts, 1)
        }
        draft = drafts[0] if len(drafts) == 1 else (yield from pick(Card("Unsaved programs"), names))
        lines = [Text(printable(line[:_PREVIEW_COLUMNS]), Tone.FAINT) for line in draft.text.splitlines()]
        story = Text(f"It was last changed on {draft.when}, and never saved. It begins:")
        card = Card(f"Recover {printable(draft.name)}?", (story, Text(), *lines[:_LINES_PREVIEWED]))
        if (
            yield from pick(card, {Choice("Recover it", "R"): True, Choice("Delete it for good", "D"): False})
        ):
            yield from self._replace(read_listing(draft.text), draft.name)
            self.file.count_as_unsaved(Path(draft.name))
            self._tell("Recovered. Type LIST to see it, and save it to keep it.")
        self._drafts.discard(draft)

    def keep_safe(self) -> None:
        """Do what must be done every so often for nothing to be lost."""
        self.file.keep_draft()
        self.drives.warn_of_writes()

    def offer_to_keep(self) -> Dialog[None]:
        yield from self.file.offer_to_save()
        yield from self.drives.offer_copies()

    def finish(self, chose_to_leave: bool) -> None:
        """Rescue whatever is not saved, unless the user chose to leave, and so has been asked."""
        if chose_to_leave:
            self.file.drop_draft()
        else:
            self.file.rescue()
            self.live.leave_the_past()
            with suppress(InputError):  # a printer that has failed must not stop the rescue
                self.live.machine.update_files()
            self.drives.rescue()

    def _open_disk(self, path: Path) -> Dialog[None]:
        """Start a disk. If there is one already, the program may be asking for this as its second."""
        disk = self._files.open_disk(path, write_back=False)
        uses = {
            Choice("Start it", "S"): 0,
            **{Choice(f"Only put it in drive {n}", str(n)): n for n in (1, 2)},
        }
        if self.live.machine.disks and (drive := (yield from pick(Card(printable(path.name)), uses))):
            yield from self.drives.insert(disk, drive)
            self._tell(f"{path.name} is in drive {drive}.")
            return
        yield from self.file.offer_to_save()
        yield from self.drives.insert(disk)
        self._opened(path.name)
        self.live.reset()
        self.live.driver.apply(Machine.boot)
        self.file.count_as_saved()

    def _replace(self, listing: Listing, title: str, path: Path | None = None) -> Dialog[None]:
        yield from self.file.replace(listing, path)
        self.live.clear_screen()
        self._opened(title)
