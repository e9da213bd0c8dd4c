"""All that the window and the terminal have in common: what each key does, and what there is to show."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from emu.errors import InputError
from emu.hardware.bus import CYCLES_PER_SECOND
from emu.inspector.board import HELP, Board
from emu.listing.escapes import printable
from emu.machine import Machine
from emu.session.dialogs import BACKSPACE, ESCAPE, Conversation, Dialog
from emu.session.front_end import FrontEnd
from emu.session.help import help_frames, keys_page
from emu.session.options import Options
from emu.session.pacing import Pacer
from emu.session.paste import keys_for
from emu.session.saving import ProgramFile
from emu.session.subjects import DirectDriver, LiveMachine, LiveText, TextProgram
from emu.video.frame import Frame, flash_at
from emu.video.palettes import PALETTES

# What the keys that have no character of their own type, by name. Up and down are as on later Apples.
NAMED_KEYS = {"left": BACKSPACE, "right": "\x15", "up": "\x0b", "down": "\n"}

_APPLE_KEYS = (
    ("", ""),
    ("Ctrl-C", "Break a running program"),
    ("Ctrl-S", "Hold a listing; any key goes on"),
    ("Ctrl-X", "Cancel the line being typed"),
    ("Left", "Rub out (Backspace too)"),
    ("Right", "Copy what is under the cursor"),
    ("Esc", "Then I J K M move the cursor"),
)
_MESSAGE_SECONDS, _MESSAGE_SECONDS_A_LETTER = 2, 0.06


class Command(NamedTuple):
    meaning: str
    act: Callable[[], None]
    hint: str = ""  # for the few that are named on the status line


class View(NamedTuple):
    """Everything on show. A front end need not draw again while it stays the same."""

    frame: Frame
    flash: bool
    colour: str
    title: str
    hints: tuple[tuple[str, str], ...]  # each a key and a word
    message: str
    asking: bool


class Session:
    """One sitting at a machine.

    A front end adds its own `commands`, passes on keys and calls `tick` until `over`, then calls `finish`.
    """

    def __init__(
        self,
        subject: Machine | TextProgram,
        options: Options,
        front_end: FrontEnd,
        pacer: Pacer | None = None,
    ) -> None:
        self._front_end = front_end
        self.options = options
        self.pacer = pacer or Pacer()
        self._subject = LiveMachine(subject) if isinstance(subject, Machine) else LiveText(subject)
        self.live = self._subject if isinstance(self._subject, LiveMachine) else None
        self.inspector: Board | None = None
        self.turbo = options.turbo
        self.over = False
        self.save_slide: Callable[[Path, str], None] | None = None  # in place of a plain screenshot
        self._file = ProgramFile(self.live, options.file, self.tell, front_end.files) if self.live else None
        self._film = front_end.film
        self._colour = options.colour
        self._title = options.title
        self._help: list[Frame] = []
        self._help_page = 0
        self._conversation: Conversation | None = None
        self._message = ""
        self._message_ends = 0
        self.notes: list[str] = []  # every note that the machine has given, once each
        self.commands = {
            "F1": Command("This help", self._turn_help_page, "Help"),
            "F10": Command("Colour, white, green or amber", self._change_colour),
            "F12": Command("Reset", self._subject.reset),
            "Ctrl-P": Command("Save a picture of the screen", self._save_picture),
            "Ctrl-Q": Command("Quit", self.leave, "Quit"),
        }
        if file := self._file:
            self.commands |= {
                "F2": Command("Save the program as text", lambda: self._start(file.save()), "Save"),
                "F3": Command("Open a program", self.open, "Open"),
                "F4": Command("Turbo, or the real speed", self._toggle_turbo, "Turbo"),
            }
        if self.live and front_end.shows_inspector:
            self.commands["F9"] = Command("Open or shut the inspector", self.toggle_inspector, "Inspect")
        if options.inspect:
            self.toggle_inspector()

    @property
    def paused(self) -> bool:
        return bool(self._help or self._conversation)

    def tick(self) -> None:
        """Let one frame's time pass."""
        if not self.paused:
            self.pacer.run_frame(self._advance, self.turbo)
        if self.live and (notes := self.live.machine.take_notes()):
            self.notes += [note for note in notes if note not in self.notes]
            self.tell("; ".join(notes))

    def view(self) -> View:
        frame = self._help[self._help_page] if self._help else self._subject.frame()
        question = self._conversation and self._conversation.question
        message = self._message if self.pacer.cycles < self._message_ends else ""
        return View(
            frame,
            frame.flashes and flash_at(self.pacer.cycles),
            self._colour,
            printable(self._title) + (" (turbo)" if self.turbo and self.live else ""),
            tuple((key, command.hint) for key, command in self._in_order() if command.hint),
            printable(question.prompt + question.answer if question else message),
            bool(question),
        )

    def key(self, key: str, repeated: bool = False) -> None:
        """Take a character, or the name of a key such as "F1". It is `repeated` if only held down."""
        name = f"Ctrl-{chr(ord(key) + 64)}" if len(key) == 1 and key < " " else key
        with self._reporting():
            if name in self.commands:
                if not repeated:
                    self.commands[name].act()
            elif len(key) == 1:
                self._type(key, repeated)

    def paste(self, text: str) -> None:
        with self._reporting():
            if self._conversation:
                for character in filter(str.isprintable, text):
                    self._type(character)
            else:
                self._help = []
                self._subject.paste(keys_for(text))

    def open(self, path: Path | None = None) -> None:
        if self._file:
            with self._reporting():
                self._start(self._opening(self._file, path))

    def leave(self) -> None:
        self._start(self._leaving())

    def tell(self, message: str) -> None:
        seconds = _MESSAGE_SECONDS + _MESSAGE_SECONDS_A_LETTER * len(message)
        self._message, self._message_ends = message, self.pacer.cycles + round(seconds * CYCLES_PER_SECOND)

    def toggle_inspector(self) -> None:
        """Open or shut the inspector. While it is open, all time and input reach the machine through it."""
        if not self.live:
            self.tell("There is no machine here for the inspector to look into.")
        elif not self._front_end.shows_inspector:
            self.tell("The inspector needs a window.")
        elif self.inspector:
            self.inspector, self.live.driver = None, DirectDriver(self.live.machine)
        else:
            self.inspector = Board(self.live.machine, self.options.panel)
            self.live.driver = self.inspector.transport

    def finish(self) -> None:
        """Write the pictures that were asked for. Rescue the program if the user did not choose to leave."""
        if not self.over and self._file:
            self._file.rescue()
        if self.options.screenshot:
            self._write_picture(self.options.screenshot, self._subject.frame())
        if self._film and self.options.gif:
            self._film.add(self._subject.frame(), 0)
            self._film.save(self.options.gif)

    def _advance(self, cycles: int) -> bool:
        busy = self._subject.advance(cycles)
        if self._film:
            self._film.add(self._subject.frame(), cycles / CYCLES_PER_SECOND)
        return busy

    def _type(self, character: str, repeated: bool = False) -> None:
        if conversation := self._conversation:
            self._conversation = None  # and so it stays, should the answer raise an error
            conversation.type(character)
            self._conversation = conversation if conversation.question else None
        elif self._help and character == ESCAPE:
            self._help = []
        elif self._help and character == BACKSPACE:
            self._help_page = max(0, self._help_page - 1)
        elif self._help:
            self._turn_help_page()
        else:
            # Alone, a line feed is the down arrow. `keys_for` would take it for Return.
            codes = character.encode() if character < " " else keys_for(character)
            for code in codes:
                self._subject.press(code, repeated)

    @contextmanager
    def _reporting(self) -> Iterator[None]:
        try:
            yield
        except InputError as error:
            self.tell(str(error))
        except OSError as error:
            self.tell(f"{error.filename}: {error.strerror}")

    def _start(self, dialog: Dialog[None]) -> None:
        self._help, self._conversation, self._message = [], None, ""
        conversation = Conversation(dialog)
        self._conversation = conversation if conversation.question else None

    def _opening(self, file: ProgramFile, path: Path | None) -> Dialog[None]:
        self._title = (yield from file.open(path)).name

    def _leaving(self) -> Dialog[None]:
        if self._file:
            yield from self._file.offer_to_save()
        self.over = True

    def _in_order(self) -> Sequence[tuple[str, Command]]:
        return sorted(self.commands.items(), key=lambda item: (len(item[0]), item[0]))

    def _turn_help_page(self) -> None:
        if self._help:
            self._help_page += 1
        else:
            keys = [(key, command.meaning) for key, command in self._in_order()]
            pages = [
                *self.options.pages,
                *[HELP] * bool(self.inspector),
                keys_page([*keys, *(_APPLE_KEYS if self.live else ())]),
            ]
            self._help, self._help_page, self._conversation = help_frames(pages), 0, None
        if self._help_page == len(self._help):
            self._help = []

    def _toggle_turbo(self) -> None:
        self.turbo = not self.turbo

    def _change_colour(self) -> None:
        names = list(PALETTES)
        self._colour = names[(names.index(self._colour) + 1) % len(names)]

    def _save_picture(self) -> None:
        path = self._front_end.files.free_name("screenshot", ".png")
        self._write_picture(path, self.view().frame)
        self.tell(f"Saved {path}")

    def _write_picture(self, path: Path, frame: Frame) -> None:
        if self.save_slide:
            self.save_slide(path, self._colour)
        else:
            self._front_end.save_screenshot(path, frame, self._colour)
