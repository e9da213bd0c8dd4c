"""All that the front ends have in common: what each key does, and what there is to show."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from emu.errors import InputError, Note
from emu.hardware.bus import CYCLES_PER_SECOND
from emu.inspector.board import HELP, Board
from emu.listing.escapes import printable
from emu.machine import Machine
from emu.session.cards import Card
from emu.session.dialogs import Conversation, Dialog
from emu.session.front_end import FrontEnd
from emu.session.help import APPLE_KEYS, keys_page, show_help
from emu.session.menu import MENU_KEY, Command, Group, menu, on_or_off
from emu.session.options import Options
from emu.session.pacing import Pacer
from emu.session.paste import keys_for
from emu.session.programs import Programs
from emu.session.subjects import DirectDriver, LiveMachine, LiveText, TextProgram
from emu.video.frame import Frame, flash_at
from emu.video.palettes import FULL_COLOUR, PALETTES

_MESSAGE_SECONDS, _MESSAGE_SECONDS_A_LETTER = 2, 0.06
_CYCLES_BETWEEN_DRAFTS = CYCLES_PER_SECOND // 4
_RECOVER_KEY = "Ctrl-R"
_INSPECTOR_KEYS = ("F5", "F6", "F7", "F8")


class View(NamedTuple):
    """Everything on show. A front end need not draw again while it stays the same."""

    frame: Frame
    flash: bool
    colour: str
    title: str
    hints: tuple[tuple[str, str], ...]  # each a key and a word
    message: str
    card: Card | None = None  # while there is one, it takes the keys and the machine is paused
    aside: Card | None = None  # stands beside the screen; a click on one of its choices presses that key


class Session:
    """One sitting at a machine.

    A front end adds its own `commands`, passes on keys and calls `tick` until `over`, then calls `finish`.
    A subclass that builds something round the machine, such as a game, overrides `advance`, `press`,
    `reset`, `aside` and `program_opened`.
    """

    def __init__(
        self,
        subject: Machine | TextProgram,
        options: Options,
        front_end: FrontEnd,
        pacer: Pacer | None = None,
    ) -> None:
        self.options = options
        self.pacer = pacer or Pacer()
        self.subject = LiveMachine(subject) if isinstance(subject, Machine) else LiveText(subject)
        self.programs = (
            Programs(self.live, options.file, front_end, self.tell, self.program_opened)
            if self.live
            else None
        )
        self.inspector: Board | None = None
        self.title = options.title
        self.turbo = options.turbo
        self.hurrying = False  # runs as in turbo until the machine next waits for a key
        self.over = False
        self.errand: Callable[[], None] | None = None  # something that wants the whole display for a while
        self.notes: list[str] = []  # every note that the machine has given, once each
        self.save_slide: Callable[[Path, str], None] | None = None  # in place of a plain screenshot
        self._front_end = front_end
        self._colour = options.colour
        self._conversation: Conversation | None = None
        self._message = ""
        self._message_ends = 0
        self.commands = self._usual_commands()
        self._next_draft = 0
        if self.programs and self.programs.lost_drafts():
            self.commands[_RECOVER_KEY] = Command(
                "Recover an unsaved program", self._recover, "C", Group.PROGRAM, hint="Recover"
            )
            self.tell(f"A program was left unsaved last time. Press {_RECOVER_KEY} to recover it.")
        if options.inspect or options.projector:
            self.key("F9")
        if self.inspector:
            self.inspector.large = options.projector

    @property
    def live(self) -> LiveMachine | None:
        """This is the machine, if that is what is on show."""
        return self.subject if isinstance(self.subject, LiveMachine) else None

    @property
    def card(self) -> Card | None:
        return self._conversation.card if self._conversation else None

    @property
    def paused(self) -> bool:
        return self.card is not None

    def tick(self) -> None:
        """Let one frame's time pass."""
        if not self.paused:
            self.pacer.run_frame(self.advance, self.turbo or self.hurrying)
        if self.live and (notes := self.live.machine.bus.transcript.take_notes()):
            self.notes += [note for note in notes if note not in self.notes]
            self.tell("; ".join(note.worded(self._front_end.remedies) for note in notes))
        if self.programs and self.pacer.cycles >= self._next_draft:
            self._next_draft = self.pacer.cycles + _CYCLES_BETWEEN_DRAFTS
            self.programs.keep_safe()

    def view(self) -> View:
        frame = self.subject.frame()
        return View(
            frame,
            frame.flashes and flash_at(self.pacer.cycles),
            self._colour,
            printable(self.title) + (" (turbo)" if self.turbo and self.live else ""),
            tuple((key, command.hint) for key, command in self.commands.items() if command.hint),
            printable(self._message if self.pacer.cycles < self._message_ends else ""),
            self.card,
            self.aside(),
        )

    def key(self, key: str, repeated: bool = False) -> None:
        """Take a character, or the name of a key or a command. It is `repeated` if only held down."""
        name = f"Ctrl-{chr(ord(key) + 64)}" if len(key) == 1 and key < " " else key
        with self._reporting():
            if name in self.commands:
                if not repeated and (dialog := self.commands[name].act()):
                    self.start(dialog)
            elif len(key) > 1:
                self._explain_idle_key(key)
            elif self._conversation and self.paused:
                if not repeated or key not in "\r ":  # or one long press would answer card after card
                    self._conversation.type(key)
            elif not (self.inspector and self.inspector.type(key)):
                self.press(key, repeated)

    def paste(self, text: str) -> None:
        with self._reporting():
            if not self.card:
                self.type_pasted(text)
            elif self.card.entry is not None:
                for character in filter(str.isprintable, text):
                    self.key(character)

    def select(self, number: int) -> None:
        """Mark one of the card's choices, as when the mouse is over it."""
        if self._conversation:
            self._conversation.select(number)

    def choose(self, number: int) -> None:
        """Take one of the card's choices, as when it is clicked."""
        if self._conversation:
            with self._reporting():
                self._conversation.choose(number)

    def open(self, path: Path) -> None:
        """Open a file that was dropped on the front end."""
        with self._reporting():
            self.start(self._need_programs().open(path))

    def start(self, dialog: Dialog[None]) -> None:
        """Begin a dialog, in place of any that is under way."""
        self._conversation, self._message = None, ""
        self._conversation = Conversation(dialog)

    def run_errand(self) -> None:
        """Run the errand, if there is one. The front end has given up the display."""
        errand, self.errand = self.errand, None
        if errand:
            with self._reporting():
                errand()

    def tell(self, message: str) -> None:
        seconds = _MESSAGE_SECONDS + _MESSAGE_SECONDS_A_LETTER * len(message)
        self._message, self._message_ends = message, self.pacer.cycles + round(seconds * CYCLES_PER_SECOND)

    def finish(self) -> None:
        """Write the pictures that were asked for. Rescue the program if the user did not choose to leave."""
        if self.programs:
            self.programs.finish(chose_to_leave=self.over)
        if self.options.screenshot:
            self._write_picture(self.options.screenshot)
        if (film := self._front_end.film) and self.options.gif:
            film.add(self.subject.frame(), 0)
            film.save(self.options.gif)

    def advance(self, cycles: int) -> bool:
        """Let so many cycles pass, and say whether the subject has work to do."""
        busy = self.subject.advance(cycles)
        self.hurrying &= busy
        if film := self._front_end.film:
            film.add(self.subject.frame(), cycles / CYCLES_PER_SECOND)
        return busy

    def press(self, character: str, repeated: bool) -> None:
        """Give the subject a key that is no command."""
        # Alone, a line feed is the down arrow. `keys_for` would take it for Return.
        for code in character.encode() if character < " " else keys_for(character, self._lower_case):
            self.subject.press(code, repeated)

    def type_pasted(self, text: str) -> None:
        self.subject.paste(keys_for(text, self._lower_case))

    def reset(self) -> None:
        self._conversation = None
        self.subject.reset()

    def aside(self) -> Card | None:
        return None

    def program_opened(self, title: str) -> None:
        """Show the machine, which has just been given another program."""
        assert self.programs is not None
        self.subject, self.title = self.programs.live, title

    def toggle_inspector(self) -> None:
        """Open or shut the inspector. While it is open, all time and input reach the machine through it."""
        live = self._need_machine("The inspector")
        if not self._front_end.shows_inspector:
            raise InputError("The inspector needs a window, and cannot be shown in a terminal.")
        self.inspector = None if self.inspector else Board(live.machine, self.options.panel)
        live.driver = self.inspector.transport if self.inspector else DirectDriver(live.machine)

    def _usual_commands(self) -> dict[str, Command]:
        program, machine, last = Group.PROGRAM, Group.MACHINE, Group.LAST
        return {
            MENU_KEY: Command("Show the menu", lambda: menu(self.commands), hint="Menu"),
            "F1": Command("Help", self._help, "H", last, hint="Help"),
            "demos": Command("Demos", lambda: self._need_programs().open_demo(), "D", program),
            "F3": Command("Open a program or a disk", lambda: self._need_programs().open(), "F", program),
            "run": Command("Run the program", lambda: self._need_machine("RUN").run(), "R", program),
            "F2": Command("Save the program", lambda: self._on_show("Saving").file.save(), "S", program),
            "blank disk": Command(
                "Make a blank disk", lambda: self._on_show("A disk").drives.make_blank(), "B", program
            ),
            "copy disk": Command(
                "Save a copy of the disk", lambda: self._on_show("A disk").drives.keep_copy(), "K", program
            ),
            "F9": Command(
                "Inspector",
                self.toggle_inspector,
                "I",
                machine,
                lambda: on_or_off(self.inspector),
                hint="Inspect" * self._front_end.shows_inspector,
            ),
            "F10": Command("Monitor", self._change_colour, "M", machine, self._colour_name),
            "F4": Command("Turbo", self._toggle_turbo, "T", machine, lambda: on_or_off(self.turbo)),
            "lower case": Command(
                "Lower case", self._toggle_lower_case, "W", machine, lambda: on_or_off(self._lower_case)
            ),
            "F12": Command("Press RESET", self.reset, "E", machine),
            "Ctrl-P": Command("Save a picture of the screen", self._save_picture, "P", Group.DESKTOP),
            "Ctrl-Q": Command("Quit", self._leave, "Q", last, hint="Quit"),
        }

    def _need_machine(self, what: str) -> LiveMachine:
        if isinstance(self.subject, LiveText):
            raise InputError(f"{what} needs a BASIC program, and {self.subject.name} is written in Python.")
        return self.subject

    def _need_programs(self) -> Programs:
        if not self.programs:
            raise InputError("There is no Apple here to open a program in.")
        return self.programs

    def _on_show(self, what: str) -> Programs:
        self._need_machine(what)
        return self._need_programs()

    def _explain_idle_key(self, key: str) -> None:
        if key in _INSPECTOR_KEYS and not self.inspector:
            self.tell(f"{key} works in the inspector, which is shut.")
        elif key == "F11":
            self.tell("Only a window can fill the screen.")

    @contextmanager
    def _reporting(self) -> Iterator[None]:
        try:
            yield
        except InputError as error:
            self.tell(Note(error).worded(self._front_end.remedies))
        except OSError as error:
            self.tell(f"{error.filename}: {error.strerror}")

    def _help(self) -> Dialog[None]:
        pages = [*self.options.pages, *[HELP] * bool(self.inspector), keys_page(self.commands)]
        return show_help(pages + [APPLE_KEYS] * bool(self.live))

    def _recover(self) -> Dialog[None]:
        programs = self._need_programs()
        yield from programs.recover()
        if not programs.lost_drafts():
            del self.commands[_RECOVER_KEY]

    def _leave(self) -> Dialog[None]:
        if self.programs:
            yield from self.programs.offer_to_keep()
        self.over = True

    def _toggle_turbo(self) -> None:
        self._need_machine("Turbo")
        self.turbo = not self.turbo

    @property
    def _lower_case(self) -> bool:
        return bool(self.live and self.live.machine.lower_case)

    def _toggle_lower_case(self) -> None:
        fitted = not self._lower_case
        self._need_machine("Lower case").driver.apply(lambda machine: setattr(machine, "lower_case", fitted))

    def _colour_name(self) -> str:
        return "colour" if self._colour == FULL_COLOUR else self._colour

    def _change_colour(self) -> None:
        names = list(PALETTES)
        self._colour = names[(names.index(self._colour) + 1) % len(names)]

    def _save_picture(self) -> None:
        path = self._front_end.files.free_name("screenshot", ".png")
        self._write_picture(path)
        self.tell(f"Saved {path}")

    def _write_picture(self, path: Path) -> None:
        if self.save_slide:
            self.save_slide(path, self._colour)
        else:
            self._front_end.save_screenshot(path, self.subject.frame(), self._colour)
