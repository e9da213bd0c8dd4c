"""The Prices' listing, or an edited one, at play in an emulated Apple. Values come from its memory."""

from collections.abc import Callable
from itertools import takewhile
from os import PathLike

from emu import InputError, Machine, Result
from emu.applesoft import HIMEM, MEMORY_TOP, POWER_ON_SEED, RND_SEED, Array, packed, rnd, set_word, word
from emu.listing import Listing, read_listing
from emu.machine import Snapshot
from pyundercut.prices.screen import MOVE_KEYS

Number = int | float  # an edited listing can leave anything in a variable
Seed = int | bytes | None  # N for X=RND(-N), or the bytes of RND_STATE, or None for those of power-on

INTRO_LINES = (1, 2, 3, 4, 10000)
RND_STATE = slice(RND_SEED, RND_SEED + 5)  # the last random number, from which the next is made
PATIENCE_SECONDS = 120  # of emulated time, from one key to the wait for the next
_MOST_RETURNS = 5

_PURPOSES = {
    "P1": "the human's picks, by round",
    "P2": "the computer's picks, by round",
    "PX": "the weights",
}


class ListingError(InputError):
    """A listing stopped, ran on without end, or does not keep its game where the Prices' does."""


def prices_listing(variant: bool = False, intro: bool = True) -> Listing:
    """Return the restored listing, or the article's variant of it."""
    listing = read_listing("undercut-variant" if variant else "undercut")
    return listing if intro else without_intro(listing)


def without_intro(listing: Listing) -> Listing:
    """Drop the lines of the title sequence, as the article allows."""
    return listing._replace(lines=tuple(line for line in listing.lines if line.number not in INTRO_LINES))


def start_game(machine: Machine, listing: str | PathLike[str] | Listing, seed: Seed) -> None:
    machine.load(listing)
    run_game(machine, seed)


def run_game(machine: Machine, seed: Seed) -> None:
    """RUN the listing that is in the machine."""
    spare_last_byte(machine)
    if isinstance(seed, bytes):
        machine.bus.memory[RND_STATE] = seed
    machine.start(None if isinstance(seed, bytes) else seed)


def spare_last_byte(machine: Machine) -> None:
    """Keep HIMEM one byte short of the top of RAM.

    VAL of a string in the very last byte reads on into the keyboard's latch, and makes 3.33333333E+16 of
    a 3. The title's strings fill that byte harmlessly, but with no title the first pick would be lost.
    """
    memory = machine.bus.memory
    set_word(memory, HIMEM, min(word(memory, HIMEM), MEMORY_TOP - 1))
    machine.engine.memory_changed()


def holds_a_game(machine: Machine) -> bool:
    """Say whether the program in the machine keeps the picks where the Prices' does."""
    text = "".join(map(str, machine.program))
    return "P1(R)" in text and "P2(R)" in text


def game_array(machine: Machine, name: str, dimensions: int = 1) -> Array:
    """Return the array P1, P2 or PX."""
    try:
        array = machine.array(name)
    except KeyError:
        raise ListingError(f"the listing has no array {name}, which must hold {_PURPOSES[name]}") from None
    if len(array.extents) != dimensions:
        raise ListingError(f"the listing's {name} has {len(array.extents)} subscripts, not {dimensions}")
    return array


def read_picks(machine: Machine, skip: int = 0) -> list[tuple[Number, Number]]:
    """Return the human's and the computer's pick in each round played, leaving out the first `skip`."""
    p1, p2 = game_array(machine, "P1"), game_array(machine, "P2")
    rounds = takewhile(p1.__getitem__, range(skip + 1, min(len(p1), len(p2))))
    return [(_number(p1[r]), _number(p2[r])) for r in rounds]


def read_selection(machine: Machine, r: int) -> Number:
    """Return the computer's pick for round R, or 0 if it has made none."""
    p2 = game_array(machine, "P2")
    return _number(p2[r]) if r < len(p2) else 0


def read_scores(machine: Machine) -> tuple[Number, Number]:
    """Return the human's score and the computer's."""
    return _number(machine.variable("S1")), _number(machine.variable("S2"))


def _number(value: Number | str) -> Number:
    number = float(value)
    return int(number) if number.is_integer() else number


class ListingPlayer:
    """A listing in a machine of its own, past the title screen. It plays the computer's side.

    An edited listing must keep the picks in P1(R) and P2(R), choose before it waits for a key, and wait
    with WAIT, GET or INPUT. Where it does not, or stops, any method may raise ListingError.
    """

    def __init__(
        self,
        listing: str | PathLike[str] | Listing,
        seed: Seed = None,
        rom: str | PathLike[str] | None = None,
        cpu: str | None = None,
        run: Callable[[Machine, float], Result] = Machine.run,
    ) -> None:
        """Start the game. `run` stands in for `Machine.run`, so that a game can be filmed."""
        machine = Machine(rom, cpu)
        start_game(machine, listing, seed)
        self.notes = machine.take_notes()  # about the ROM and the listing's file
        self._take_over(machine, run(machine, PATIENCE_SECONDS), run)

    @classmethod
    def at_the_title(cls, machine: Machine, title: Result) -> "ListingPlayer":
        """Take over a machine that has run as far as its first wait for a key."""
        player = cls.__new__(cls)
        player._take_over(machine, title, Machine.run)
        return player

    def _take_over(self, machine: Machine, title: Result, run: Callable[[Machine, float], Result]) -> None:
        self.machine, self._run_machine = machine, run
        self.picks: list[tuple[Number, Number]] = []  # the human's and the computer's, round by round
        self._note(title)
        self._pass_prompts()

    @property
    def scores(self) -> tuple[Number, Number]:
        return read_scores(self.machine)

    @property
    def text_page(self) -> bytes:
        return self.machine.text_page

    def press(self, key: str) -> None:
        """Press a key, and run until the listing wants another."""
        if not self.over:
            self.machine.type(key)
            self._run()
            self.picks += read_picks(self.machine, skip=len(self.picks))

    def choose(self) -> int:
        self._pass_prompts()
        coming, selection = len(self.picks) + 1, self._selection()
        if self.over:
            raise ListingError(f"the listing ended after {len(self.picks)} rounds")
        if not selection:
            raise ListingError(f"the listing waits for a key, but has not put its pick in P2({coming})")
        if not isinstance(selection, int):
            raise ListingError(f"the listing picked {selection}, which is not a whole number")
        return selection

    def observe(self, mine: int, theirs: int) -> None:
        self._play_round(str(theirs))

    def play(self, key: str) -> None:
        """Press a key, and see a pick through, with Return before or after it if the listing wants that."""
        if key in MOVE_KEYS:
            self._pass_prompts()
        if key in MOVE_KEYS and not self.over:
            self._play_round(key)
        else:
            self.press(key)

    def _play_round(self, key: str) -> None:
        played = len(self.picks)
        self.press(key)
        if len(self.picks) == played:
            self.press("\n")  # it may be reading with INPUT
        if len(self.picks) == played:
            raise ListingError(f"the listing was given a {key}, but did not put it in P1({played + 1})")

    def _selection(self) -> Number:
        return read_selection(self.machine, len(self.picks) + 1)

    def _pass_prompts(self) -> None:
        """Press Return at the title screen, or any other, until the computer has chosen."""
        for _ in range(_MOST_RETURNS):
            try:
                if self.over or self._selection():
                    return
            except ListingError:
                pass  # line 10 makes the arrays only after the title
            self.machine.type("\n")
            self._run()
        self._selection()

    def _run(self) -> None:
        self._note(self._run_machine(self.machine, PATIENCE_SECONDS))

    def _note(self, result: Result) -> None:
        self.over = result.stop == "end"
        if result.stop == "limit":
            position = self.machine.engine.position()
            raise ListingError(
                f"the listing ran for {PATIENCE_SECONDS} emulated seconds without waiting for a key"
                + (f", and was then in line {position.line}" if position else "")
            )
        if result.stop in ("error", "break"):
            reasons = self.machine.take_notes() or [result.text.rpartition("\n")[2].strip()]
            raise ListingError(f"the listing stopped: {reasons[-1]}")


class Titles:
    """Starts one game after another on one machine, and runs the title only once if it draws no numbers."""

    def __init__(self, listing: Listing, rom: str | PathLike[str] | None, cpu: str | None) -> None:
        self._listing, self._machine = listing, Machine(rom, cpu)
        self._switched_on = self._machine.snapshot()
        self._titles: dict[int, tuple[Snapshot, Result]] = {}  # by the length of the seed, which is typed

    def game(self, seed: int | None) -> ListingPlayer:
        machine, length = self._machine, len(str(seed)) * (seed is not None)
        if length in self._titles:
            snapshot, title = self._titles[length]
            machine.restore(snapshot)
            if seed is not None:
                machine.bus.memory[RND_STATE] = packed(rnd(POWER_ON_SEED, -float(seed)))
        else:
            machine.restore(self._switched_on)
            start_game(machine, self._listing, seed)
            machine.take_notes()
            state, title = machine.ram[RND_STATE], machine.run(PATIENCE_SECONDS)
            if machine.ram[RND_STATE] == state:
                self._titles[length] = machine.snapshot(), title
        return ListingPlayer.at_the_title(machine, title)
