"""The Learn tab: the lessons, and a machine of its own on which their steps are done."""

from collections.abc import Generator, Sequence
from time import monotonic
from typing import Protocol

from emu import Machine
from emu.session import Options, Session
from emu.web.live import FRONT_END, Link, Shared, Slot, State, number_in
from pyundercut.lessons import LessonStep
from pyundercut.lessons.actions import Action, Edit, Inspect, Play, Printed, Printout, Prompt
from pyundercut.match.terms import Opponent, Terms
from pyundercut.prices.settings import Settings
from pyundercut.web.game import Game
from pyundercut.web.lesson_pages import lesson_pages

_SECONDS_OF_WORK_A_FRAME = 0.05
_SCREEN = 0x400  # the cells below it change while the Apple only waits


class Desk(Protocol):
    """Where the pupil's own version of the listing is."""

    def edit(self, shipped: str, name: str, line: int) -> None: ...

    def own_version(self, name: str) -> str: ...


class Learning(Game):
    def __init__(self, opponents: Sequence[Opponent], typed: Slot, desk: Desk) -> None:
        super().__init__(opponents, FRONT_END, typed)
        self._desk = desk
        self._pages, self._steps = lesson_pages()
        self._chosen = self._links_followed = 0
        self._part: str | None = None  # the heading that a link leads to
        self._outcomes: dict[int, dict[str, object]] = {}  # of each step that is done or under way
        self._job: tuple[int, Generator[float, None, Printed]] | None = None
        self._left: tuple[int, object] | None = None  # the last step on the machine, and how it left that
        self._stage(Session(Machine(), Options(), FRONT_END))

    @property
    def revision(self) -> object:
        return object()  # so the address always names the lesson alone, and a reload keeps the place

    def follow(self, link: Link) -> None:
        self.choose((number_in(link, "lesson", 1, len(self._pages)) or 1) - 1)
        self._part, self._links_followed = link.get("part"), self._links_followed + 1

    def address(self) -> Link:
        return {"lesson": str(self._chosen + 1)}

    def share(self) -> Shared:
        return Shared({"tab": "learn", **self.address()}, "This link opens this lesson.")

    def state(self) -> State:
        self._work_on()
        place = {"number": self._chosen, "part": self._part, "serial": self._links_followed}
        return super().state() | {"lessons": self._pages, "lesson": place, "steps": dict(self._outcomes)}

    def choose(self, number: int) -> None:
        self._chosen, self._part = number, None

    def do(self, number: int) -> None:
        """Do a step, or begin it if it is a long one. It has an outcome only once it has happened."""
        self.cancel()
        self._outcomes.pop(number, None)
        match self._steps[number].actions:
            case [Printout() as printout]:
                self._job = number, printout.work(self._desk.own_version)
            case [Edit() as edit]:
                self._desk.edit(*edit)
                self._outcomes[number] = {}
            case _:
                self._outcomes[number] = {"remark": self._do_on_the_machine(number)}

    def cancel(self) -> None:
        if self._job:
            self._outcomes.pop(self._job[0], None)
            self._job = None

    def _work_on(self) -> None:
        deadline = monotonic() + _SECONDS_OF_WORK_A_FRAME
        while self._job and monotonic() < deadline:
            number, work = self._job
            self.cancel()  # as it stays, if the work fails
            try:
                self._outcomes[number] = {"progress": next(work)}
                self._job = number, work
            except StopIteration as end:
                text, leads = end.value
                self._outcomes[number] = {"printed": self._steps[number].excerpt(text), "leads": leads}

    def _do_on_the_machine(self, number: int) -> str:
        """A step needs the Apple as the one before left it. If it is not so, do those before it again."""
        starter = max(index for index in range(number + 1) if _starts(self._steps[index]))
        earlier = [index for index in range(starter, number) if _uses_the_machine(self._steps[index])]
        if earlier and self._left == (earlier[-1], self._fingerprint()):
            earlier = []
        for index in (*earlier, number):
            for action in self._steps[index].actions:
                self._act(action)
        self._left = number, self._fingerprint()
        return f"The Apple was first set up as after “{self._steps[earlier[-1]].label}”." if earlier else ""

    def _fingerprint(self) -> object:
        live, board = self.session.live, self.session.inspector
        if not (live and board):
            return None
        transport, bus = board.transport, live.machine.bus
        switches = transport.paused, transport.rate, transport.replaying, {*transport.breakpoints}
        return board, switches, board.reveal, live.machine.ram[_SCREEN:], bus.keyboard.latch

    def _act(self, action: Action) -> None:
        match action:
            case Play(seed, opponent, rounds, listing):
                settings = Settings(listing and self._desk.own_version(listing) + "\n")
                self._begin(Terms(settings, opponent, rounds=rounds), seed, skip_title=True, inspect=True)
            case Prompt():
                self._stage(Session(Machine(), Options(), FRONT_END), inspect=True)
            case Inspect():
                assert self.session.inspector is not None
                action.apply(self.session.inspector)


def _starts(step: LessonStep) -> bool:
    return any(isinstance(action, Play | Prompt) for action in step.actions)


def _uses_the_machine(step: LessonStep) -> bool:
    return not isinstance(step.actions[0], Printout | Edit)
