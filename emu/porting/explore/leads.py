"""Remembers what the search has found, and chooses where it should look next."""

from collections import defaultdict
from collections.abc import Collection, Hashable
from dataclasses import dataclass
from math import inf
from random import Random

from emu.applesoft.model import Site
from emu.applesoft.reach import Reach
from emu.porting.explore.passes import Table
from emu.porting.explore.probes import Probe
from emu.porting.explore.turns import Goal, Trace, Turn

_RIVALS = 6  # leads drawn at a time, of which the least worked on is followed
_MOST_GROUND = 25  # statements, beyond which a lead is no more promising
_GROUND_OF_A_WAY = 3  # an IF or ON that has yet to go some way is worth so many
_FEW_REPEATS = 3  # of a loop, beyond which only a doubling is new
_MOST_REPEATS = 40  # of one question in a game, beyond which a longer game is nothing new
_CHANCE_OF_TAKING_OVER = 0.1  # from a lead that came just as close, since its game may already be lost


@dataclass(eq=False)
class Lead:
    """A turn that is worth playing on from, or playing again in another way."""

    turn: Turn
    distance: float = 0  # between the sides of the comparison that it nearly sent a new way
    aim: Probe | Site | None = None  # that comparison, or a loop
    reason: str | None = None  # one of the REASONS, if it was kept for no other
    work: int = 0  # spent on it


class Leads:
    """Keeps the best turn for each goal and each error, and the turns that are worth following up."""

    def __init__(self, reach: Reach, random: Random, without: Collection[str]) -> None:
        self.best: dict[Goal, Turn] = {}  # for each goal
        self.errors: dict[tuple[int, str], Turn] = {}
        self._program, self._random, self._without = reach.program, random, without
        self._behind = {
            at for at, site in reach.program.items() if site not in reach.facts
        }  # reached, or dead
        self._ways = defaultdict[int, set[int]](set)  # that each decision can go, and has not yet
        for source, target in reach.ways:
            if source in reach.program and reach.program[source].is_decision:
                self._ways[source].add(target)
        self._counts: set[Hashable] = set()
        self._ground: dict[Site, int] = {}
        self._novel: list[Lead] = []
        self._closest: dict[Probe | Site, Lead] = {}

    def note(self, turn: Turn, trace: Trace) -> bool:
        """Take in a turn, and say whether it did something new."""
        is_goal, reason = self._note_goals(turn), self._note_counts(turn, trace)
        is_new = is_goal or reason is not None
        if turn.error and (turn.error not in self.errors or turn.rank < self.errors[turn.error].rank):
            self.errors[turn.error] = turn
            turn.keep()
        if is_new:
            turn.keep()
            self._novel.append(Lead(turn, reason=None if is_goal else reason))
            for source, target in trace.steps:
                self._behind.add(target)
                self._ways[source].discard(target)
            self._ground.clear()
        return self._note_distances(turn, trace) or is_new

    def kept(self) -> list[tuple[Goal, Turn]]:
        """List the turns that are known to have done something, each with one thing that it did."""
        leads = [*self._novel, *self._closest.values()]
        return [*self.best.items(), *((goal, lead.turn) for lead in leads for goal in lead.turn.goals)]

    def near_new_ground(self) -> Lead | None:
        """Choose a turn that came close to statements which have not been reached, the more the better."""
        leads = (it for aim, it in self._closest.items() if not (isinstance(aim, Probe) and aim.is_spent))
        grounds = ((lead, self._new_ground(lead.aim)) for lead in leads if lead.aim)
        return self._pick({lead: size for lead, size in grounds if size})

    def near_new_outcome(self) -> Lead | None:
        """Choose a turn that came close to making a comparison come out in a way that it has not yet."""
        return self._pick(dict.fromkeys(self.open_leads(), 1))

    def open_leads(self) -> list[Lead]:
        return [lead for aim, lead in self._closest.items() if isinstance(aim, Probe) and aim.is_open]

    def novel(self) -> Lead | None:
        """Choose any turn that did something new."""
        return min(self._random.choices(self._novel, k=_RIVALS), key=lambda lead: lead.work)

    def _pick(self, promise: dict[Lead, int]) -> Lead | None:
        rivals = self._random.choices(list(promise), k=_RIVALS) if promise else []
        return min(rivals, key=lambda lead: lead.work / promise[lead], default=None)

    @property
    def ground_in_sight(self) -> int:
        """How many statements have not been reached, and lie beyond one that has."""
        return sum(self._new_ground(aim) for aim in self._closest if isinstance(aim, Site))

    def _new_ground(self, aim: Probe | Site) -> int:
        """Count the statements that have not been reached and lie just beyond a site."""
        site = aim.site if isinstance(aim, Probe) else aim
        if site not in self._ground:
            beyond = self._program.ahead(site, _MOST_GROUND, avoiding=self._behind)
            self._ground[site] = len(beyond) - 1 + _GROUND_OF_A_WAY * len(self._ways[site.address])
        return self._ground[site]

    def _note_goals(self, turn: Turn) -> bool:
        """Say whether a goal is new, or has been met in a plainer way than before."""
        best, is_new, rank = self.best, False, turn.rank
        for goal in turn.goals:
            holder = best.get(goal)
            if not holder or rank < holder.rank:
                is_new = is_new or not holder or turn.grade < holder.grade
                best[goal] = turn
                turn.keep()
        return is_new

    def _note_counts(self, turn: Turn, trace: Trace) -> str | None:
        """Name the reason if a loop has run, or a question has come up, a new number of times."""
        repeats = ((step, n) for step, n in trace.steps.items() if n > 1)
        loops: set[Hashable] = {(step, min(n, _FEW_REPEATS), n.bit_length()) for step, n in repeats}
        counts = {"loop-count": loops}
        if turn.question and not turn.was_refused:
            asked = sum(each.question == turn.question and not each.was_refused for each in turn.history())
            counts["question-count"] = {(turn.question, min(asked, _MOST_REPEATS))}
        reasons = [name for name in counts if name not in self._without and not counts[name] <= self._counts]
        self._counts.update(*counts.values())
        return reasons[0] if reasons else None

    def _note_distances(self, turn: Turn, trace: Trace) -> bool:
        """Say whether a comparison or a loop has come closer than ever to going where it has not yet."""
        is_closer = False
        for aim, distance in self._distances(trace).items():
            lead = self._closest.setdefault(aim, Lead(turn, distance, aim))
            if distance < lead.distance:
                lead.work //= 2
                is_closer |= self._new_ground(aim) > 0
            is_tied = distance == lead.distance and lead.turn is not turn
            if distance < lead.distance or (is_tied and self._random.random() < _CHANCE_OF_TAKING_OVER):
                lead.turn, lead.distance = turn, distance
            if lead.turn is turn:
                turn.keep()
        return is_closer

    def _distances(self, trace: Trace) -> dict[Probe | Site, float]:
        nearest: dict[Probe | Site, float] = {}
        for reading in trace.readings:
            if (probe := reading.probe).is_open and reading.outcome is not None:
                probe.seen.add(reading.outcome)
            if probe.is_comparison and not probe.is_spent and (probe.is_open or self._new_ground(probe)):
                nearest[probe] = min(reading.distance, nearest.get(probe, inf))
        for (address, _), count in trace.steps.items():
            if (site := self._program.get(address)) and site.has_branches and self._new_ground(site):
                nearest[site] = -count if site.verb == "NEXT" else 0
        return nearest


LEADS: Table[Leads, Lead] = {
    "near-new-ground": (65, Leads.near_new_ground),
    "near-new-outcome": (15, Leads.near_new_outcome),
    "novel-turn": (20, Leads.novel),
}
REASONS = ("loop-count", "question-count")
