"""What the player is told about a match: the rules, the score and the result."""

from emu.session import Card, Chart, Choice, Text, Tone
from emu.text import counted
from pyundercut.games import UNDERCUT
from pyundercut.match.habits import predictability, strongest_habit
from pyundercut.match.matches import Match
from pyundercut.match.record import Entry

RULES = """\
The rules of Undercut
In each round you and the computer both
pick a number from 1 to 5. It picks
first, and cannot see your key.

You each score the number you picked,
unless the two are 1 apart. Then the
lower one undercuts: it scores both
numbers, and the higher scores nothing.

  You  Computer    You get  It gets
   5      2           5        2
   3      4           7        0
   5      4           0        9

SCORE#1 is yours, and SCORE#2 is the
computer's. The higher total wins.

The computer is watching your habits."""

SHORT_RULES = (
    Text("You and the computer each pick 1 to 5, and score what you pick."),
    Text(),
    Text("But if the picks are 1 apart, the lower undercuts: it scores both, and the higher gets nothing."),
    Text("So 3 against 4 gets 7."),
    Text(),
    Text("The higher total wins."),
)


def scoreboard(match: Match, advice: str, buttons: tuple[Choice, ...]) -> Card:
    """Make the card that stands beside the screen. Any `advice` takes the place of the last round's story."""
    played = len(match.picks)
    heading = match.verdict if match.finished else f"Round {played + 1} of {match.rounds}"
    standing = (
        Text(heading, Tone.STRONG),
        Text(f"You {match.scores[0]}, computer {match.scores[1]}"),
        Text(advice, Tone.FAINT) if advice else last_round(match),
    )
    return Card("How to play", (*SHORT_RULES, Text(), *standing), buttons, selected=None, least_columns=24)


def last_round(match: Match) -> Text:
    if not match.picks:
        return Text("Press a number to pick.", Tone.FAINT)
    human, computer = match.picks[-1]
    if human + 1 == computer:
        return Text(f"Your {human} undercut its {computer}, and scored {human + computer}.", Tone.GOOD)
    if computer + 1 == human:
        return Text(f"Its {computer} undercut your {human}, and scored {human + computer}.", Tone.BAD)
    return Text(f"You picked {human}, and it picked {computer}.", Tone.FAINT)


def result(match: Match, to_beat: Entry | None) -> Card:
    """Make the card that ends a match. No choice is selected, so that a stray Return does nothing."""
    rounds = counted(len(match.picks), "round")
    score = Text(f"You {match.scores[0]}, {match.terms.rival} {match.scores[1]}.")
    chart = (Text(f"Your lead, over {rounds}:", Tone.FAINT), Chart(match.leads)) if match.leads else ()
    record = (Text(_against_the_record(match, to_beat), Tone.STRONG),) if to_beat else ()
    body = (
        score,
        *record,
        *chart,
        Text(predictability(match.picks)),
        Text(),
        Text(strongest_habit(match.picks)),
    )
    tone = Tone.GOOD if match.lead > 0 else Tone.BAD if match.lead < 0 else Tone.STRONG
    return Card(match.verdict, body, selected=None, tone=tone, closable=False)


def _against_the_record(match: Match, best: Entry) -> str:
    if match.lead > best.lead and not match.helped:
        return f"That beats your best, which was {best.lead:+}."
    return f"Your best is {best.lead:+}."


def entry_words(entry: Entry) -> tuple[str, str]:
    """Return whom and how long a match of the record was, and how it stands."""
    rounds = counted(entry.rounds, "round")
    length = rounds if entry.finished else f"{len(entry.moves)} of {rounds}"
    return f"{entry.rival.title}, {length}", f"{entry.lead:+}" + ", with help" * entry.helped


def leaving(match: Match, is_kept: bool) -> Card:
    fate = "It stays in your record, to finish later." if is_kept else "It cannot be taken up again."
    return Card(
        "Leave this match?", (Text(f"You are in round {len(match.picks) + 1} of {match.rounds}. {fate}"),)
    )


PICK_BUTTONS = tuple(Choice(label, label) for label in UNDERCUT.labels)
