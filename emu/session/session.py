"""All that the front ends have in common: where each key goes, and what there is to show."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple, Protocol

from emu.errors import InputError
from emu.hardware.bus import CYCLES_PER_SECOND
from emu.inspector.board import Board
from emu.listing.escapes import printable
from emu.machine import Machine
from emu.session.cards import Card
from emu.session.dialogs import Dialog
from emu.session.front_end import FrontEnd
from emu.session.menu import Command
from emu.session.options import Options
from emu.session.overlay import Overlay
from emu.session.pacing import Pacer
from emu.session.paste import keys_for
from emu.session.programs import Programs
from emu.session.subjects import DirectDriver, LiveMachine, LiveText, TextProgram
from emu.video.frame import Frame, flash_at

_CYCLES_BETWEEN_DRAFTS = CYCLES_PER_SECOND // 4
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


class Wrapper(Protocol):
    """Something built round the machine, such as a game. The session tells it what happens."""

    @property
    def wants_keys(self) -> bool:
        """Say whether every key, typed or pasted, is to be offered to `takes` first."""

    def takes(self, character: str, repeated: bool) -> bool:
        """Look at a key, and return True to keep it from the machine."""

    def aside(self) -> Card | None:
        """Return the card that stands beside the screen, if there is one."""

    def time_passed(self) -> None:
        """Follow the machine, which has just run. In turbo that happens many times in a frame."""

    def frame_passed(self) -> None: ...

    def before_reset(self) -> Dialog[bool]:
        """Return whether to go ahead."""

    def before_leaving(self) -> Dialog[bool]:
        """Return whether to go ahead."""

    def program_opened(self) -> None: ...

    def finish(self) -> None: ...


class Session:
    """One sitting at a machine.

    A front end adds its `commands`, passes on keys and calls `tick` until `over`, then calls `finish`.
    A game adds commands too, and sets itself as the `wrapper`.
    """

    def __init__(
        self,
        subject: Machine | TextProgram,
        options: Options,
        front_end: FrontEnd,
        pacer: Pacer | None = None,
    ) -> None:
        self.options = options
        self.front_end = front_end
        self.commands: dict[str, Command] = {}
        self.wrapper: Wrapper | None = None
        self.pacer = pacer or Pacer()
        self.overlay = Overlay(self.pacer, front_end.remedies)
        self.subject = LiveMachine(subject) if isinstance(subject, Machine) else LiveText(subject)
        self.programs = (
            Programs(self.live, options.file, front_end, self.overlay.tell, self.program_opened)
            if self.live
            else None
        )
        self.inspector: Board | None = None
        self.title = options.title
        self.colour = options.colour
        self.turbo = options.turbo
        self.hurrying = False  # runs as in turbo until the machine next waits for a key
        self.over = False
        self.errand: Callable[[], None] | None = None  # something that wants the whole display for a while
        self.notes: list[str] = []  # every note that the machine has given, once each
        self.save_slide: Callable[[Path, str], None] | None = None  # in place of a plain screenshot
        self._next_draft = 0
        if options.inspect or options.projector:
            with self.overlay.reporting():
                self.toggle_inspector()
        if self.inspector:
            self.inspector.large = options.projector

    @property
    def live(self) -> LiveMachine | None:
        """This is the machine, if that is what is on show."""
        return self.subject if isinstance(self.subject, LiveMachine) else None

    @property
    def paused(self) -> bool:
        return self.overlay.card is not None

    @property
    def lower_case(self) -> bool:
        return bool(self.live and self.live.machine.lower_case)

    def tick(self) -> None:
        """Let one frame's time pass."""
        if not self.paused:
            self.pacer.run_frame(self.advance, self.turbo or self.hurrying)
        if self.live and (notes := self.live.machine.bus.transcript.take_notes()):
            self.notes += [note for note in notes if note not in self.notes]
            self.overlay.tell(*notes)
        if self.programs and not self.front_end.stores_work and self.pacer.cycles >= self._next_draft:
            self._next_draft = self.pacer.cycles + _CYCLES_BETWEEN_DRAFTS
            self.programs.keep_safe()
        if self.wrapper:
            self.wrapper.frame_passed()

    def view(self) -> View:
        frame = self.subject.frame()
        return View(
            frame,
            frame.flashes and flash_at(self.pacer.cycles),
            self.colour,
            printable(self.title) + (" (turbo)" if self.turbo and self.live else ""),
            tuple((key, command.hint) for key, command in self.commands.items() if command.hint),
            printable(self.overlay.message),
            self.overlay.card,
            self.aside(),
        )

    def key(self, key: str, repeated: bool = False) -> None:
        """Take a character, or the name of a key or a command. It is `repeated` if only held down."""
        name = f"Ctrl-{chr(ord(key) + 64)}" if len(key) == 1 and key < " " else key
        with self.overlay.reporting():
            if name in self.commands:
                if not repeated and (dialog := self.commands[name].act()):
                    self.overlay.start(dialog)
            elif len(key) > 1:
                self._explain_idle_key(key)
            elif self.paused:
                if not repeated or key not in "\r ":  # or one long press would answer card after card
                    self.overlay.conversation.type(key)
            elif not (self.inspector and self.inspector.type(key)):
                self.press(key, repeated)

    def press(self, character: str, repeated: bool = False) -> None:
        """Give a key that is no command to the wrapper, or else to the subject."""
        if self.wrapper and self.wrapper.wants_keys and self.wrapper.takes(character, repeated):
            return
        # Alone, a line feed is the down arrow. `keys_for` would take it for Return.
        for code in character.encode() if character < " " else keys_for(character, self.lower_case):
            self.subject.press(code, repeated)

    def paste(self, text: str) -> None:
        with self.overlay.reporting():
            if self.overlay.card:
                for character in filter(str.isprintable, "" if self.overlay.card.entry is None else text):
                    self.key(character)
            elif self.wrapper and self.wrapper.wants_keys:
                for character in keys_for(text).decode():
                    self.press(character)
            else:
                self.subject.paste(keys_for(text, self.lower_case))

    def open(self, path: Path) -> None:
        """Open a file that was dropped on the front end."""
        with self.overlay.reporting():
            self.overlay.start(self.need_programs().open(path))

    def run_errand(self) -> None:
        """Run the errand, if there is one. The front end has given up the display."""
        errand, self.errand = self.errand, None
        if errand:
            with self.overlay.reporting():
                errand()

    def finish(self) -> None:
        """End the sitting. Rescue the program if the user did not choose to leave."""
        if self.programs:
            self.programs.finish(chose_to_leave=self.over)
        if self.wrapper:
            self.wrapper.finish()

    def advance(self, cycles: int) -> bool:
        """Let so many cycles pass, and say whether the subject has work to do."""
        busy = self.subject.advance(cycles)
        self.hurrying &= busy
        if film := self.front_end.film:
            film.add(self.subject.frame(), cycles / CYCLES_PER_SECOND)
        if self.wrapper:
            self.wrapper.time_passed()
        return busy

    def reset(self) -> None:
        self.overlay.start(self._reset())

    def aside(self) -> Card | None:
        return self.wrapper.aside() if self.wrapper else None

    def program_opened(self, title: str) -> None:
        """Show the machine, which has just been given another program."""
        self.subject, self.title = self.need_programs().live, title
        if self.wrapper:
            self.wrapper.program_opened()

    def toggle_inspector(self) -> None:
        """Open or shut the inspector. While it is open, all time and input reach the machine through it."""
        live = self.need_machine("The inspector")
        if not self.front_end.shows_inspector:
            raise InputError("The inspector needs a window, and cannot be shown in a terminal.")
        live.leave_the_past()
        self.inspector = None if self.inspector else Board(live.machine, self.options.panel)
        live.driver = self.inspector.transport if self.inspector else DirectDriver(live.machine)

    def toggle_turbo(self) -> None:
        self.need_machine("Turbo")
        self.turbo = not self.turbo

    def need_machine(self, what: str) -> LiveMachine:
        if isinstance(self.subject, LiveText):
            raise InputError(f"{what} needs a BASIC program, and {self.subject.name} is written in Python.")
        return self.subject

    def need_programs(self) -> Programs:
        if not self.programs:
            raise InputError("There is no Apple here to open a program in.")
        return self.programs

    def _reset(self) -> Dialog[None]:
        if not self.wrapper or (yield from self.wrapper.before_reset()):
            self.subject.reset()

    def _explain_idle_key(self, key: str) -> None:
        if key in _INSPECTOR_KEYS and not self.inspector:
            self.overlay.tell(f"{key} works in the inspector, which is shut.")
        elif key == "F11":
            self.overlay.tell("Only a window can fill the screen.")
