"""The duel as text. A terminal does not tell when a key goes up, so one press of Space shows the hand."""

from contextlib import suppress
from math import ceil, inf
from textwrap import wrap
from time import perf_counter, sleep

from emu.session import CTRL_C, CTRL_Q, ESCAPE, NAMED_KEYS, RETURN
from emu.ui.tty import KeyDecoder, codes, styled, whole_terminal, write
from pyundercut.duel import commentary
from pyundercut.duel.astronomers import FULL_HEALTH, Outcome
from pyundercut.duel.fight import Fight, Phase
from pyundercut.duel.sitting import ASTRONOMER_KEYS, Sitting
from pyundercut.games import RPS, SHAPE_LETTERS, Move

POLL_SECONDS = 0.005
REPEAT_SECONDS = 1.0  # longer than a keyboard waits before it repeats a key that is held down
KEY_NAMES = {" ": "space", ESCAPE: "escape", RETURN: "return"} | {
    key: name for name, key in NAMED_KEYS.items()
}

COLUMNS, BAR_COLUMNS, ROUNDS_SHOWN = 72, 50, 28
BOLD, DIM, RED, GREEN, BLUE, MAGENTA = "bold", "dim", "red", "green", "blue", "magenta"
MOODS = {Outcome.WIN: GREEN, Outcome.DRAW: BOLD, Outcome.LOSS: RED, None: BOLD}


def show_in_terminal(sitting: Sitting) -> None:
    keyboard, shown = Keyboard(sitting), ""
    with whole_terminal() as read, suppress(EOFError):
        while not sitting.finished:
            now = perf_counter()
            keyboard.receive(read(), now)
            screen = "".join(
                f"{codes().move_xy(0, at)}  {row}{codes().clear_eol}"
                for at, row in enumerate(["", *rows(sitting, now)])
            )
            if screen != shown:
                write(screen + codes().clear_eos)
                shown = screen
            sleep(POLL_SECONDS)


class Keyboard:
    def __init__(self, sitting: Sitting) -> None:
        self._sitting = sitting
        self._decoder = KeyDecoder()
        self._last_space = -inf

    def receive(self, typed: str, now: float) -> None:
        sitting = self._sitting
        sitting.tick(now)
        for key in self._decoder.keys(typed):
            if not isinstance(key, str):  # pasted text
                continue
            if key in (CTRL_C, CTRL_Q):
                sitting.finished = True
            # A Space that is held down repeats, and would throw away round after round.
            elif key != " " or now >= self._last_space + REPEAT_SECONDS:
                name = KEY_NAMES.get(key, key.lower())
                sitting.press(name, now)
                sitting.let_go(name, now)
            self._last_space = now if key == " " else -inf


def rows(sitting: Sitting, now: float) -> list[str]:
    return _fight(sitting, sitting.fight, now) if sitting.fight else _menu(sitting)


def _menu(sitting: Sitting) -> list[str]:
    choices = []
    for key, astronomer in ASTRONOMER_KEYS.items():
        row = f"{key}  {astronomer.name:<15}{astronomer.idea:<19}{commentary.standing(sitting, astronomer)}"
        choices.append(styled(f"> {row}", BOLD) if astronomer is sitting.selected else f"  {row}")
    return [
        styled("Choose your astronomer", BOLD),
        *wrap(commentary.INTRODUCTION, COLUMNS),
        "",
        *choices,
        "",
        styled(sitting.selected.rule, MAGENTA),
        *[*wrap(sitting.selected.physics, COLUMNS), ""][:2],
        "",
        f"Space shows his hand. Answer with 1, 2 or 3 within {sitting.limit:g} s.",
        styled("Enter: fight   - or +: time to answer   Esc or Ctrl-Q: leave", DIM),
    ]


def _fight(sitting: Sitting, fight: Fight, now: float) -> list[str]:
    astronomer, headline = fight.astronomer, commentary.headline(fight, now)
    recent = fight.rounds[-ROUNDS_SHOWN:]
    if sitting.shows_result(now):
        verdict = styled(commentary.verdict(fight), GREEN if fight.won else RED)
        ending = [f"{verdict}: {commentary.tally(fight)}", styled("Enter again   N next   Esc menu", DIM)]
    else:
        advice = f"Press Space, then answer within {fight.limit:g} s" if fight.phase is Phase.READY else ""
        ending = [advice, styled("1 or R rock   2 or P paper   3 or S scissors   Esc leave", DIM)]
    return [
        styled(f"Round {fight.round_number}", BOLD),
        astronomer.rule,
        "",
        _bar(astronomer.name, fight.health.rival, MAGENTA),
        _bar("You", fight.health.player, BLUE),
        f"{'':<15}{commentary.threat(fight).words}",
        "",
        f"{'His hands':<15}" + " ".join(_letter(played.rival_hand) for played in recent),
        f"{'Yours':<15}" + " ".join(styled(_letter(played.hand), MOODS[played.outcome]) for played in recent),
        "",
        "" if fight.shown_hand is None else f"He shows {styled(RPS.label(fight.shown_hand).upper(), BOLD)}",
        styled(headline.words, MOODS[headline.mood]),
        "",
        *ending,
    ]


def _bar(name: str, health: int, colour: str) -> str:
    health = max(health, 0)
    filled = ceil(BAR_COLUMNS * health / FULL_HEALTH)
    return f"{name:<15}{styled('█' * filled, colour)}{styled('░' * (BAR_COLUMNS - filled), DIM)} {health:>4}"


def _letter(hand: Move | None) -> str:
    return "-" if hand is None else SHAPE_LETTERS[hand]
