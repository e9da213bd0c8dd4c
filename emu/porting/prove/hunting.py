"""Tries the games on each mutant, and looks for new games that catch the mutants which get through."""

from collections import defaultdict
from collections.abc import Callable
from functools import cache
from itertools import takewhile
from typing import NamedTuple

from emu.engine import Status
from emu.host.progress import Progress
from emu.porting.explore.aiming import off_the_edge
from emu.porting.explore.choosing import plain_turn
from emu.porting.explore.finder import Finder
from emu.porting.explore.probes import Probe
from emu.porting.explore.turns import ABSURD, ODD, Goal, Turn
from emu.porting.prove.mutants import Mutant

# For plain games and then for absurd ones: the share of the work, and the sweeps over the mutants.
# Each sweep tries so many of the known games on a mutant, or all, and then makes so many tries at a new one.
_STAGES = ((False, 0.85, ((1, 0), (3, 3), (None, 9))), (True, 1.0, ((None, 3),)))
_TURNS_TO_SHOW = (4, 12, 120, 120)  # for which a game is played on, for a wrong value to be printed
_TURNS_IN_STEP = (0, 0, 0, 3, 12)  # and for one to arise
_MOST_REDRAWN, _TURN_SECONDS, _PARTINGS_KEPT = 20, 20, 4


class Hunt(NamedTuple):
    games: list[Turn]
    at_large: list[Mutant]


def hunt(finder: Finder, games: list[Turn], mutants: list[Mutant], budget: int) -> Hunt:
    """Catch what can be caught with answers that a person might give, and only then use absurd ones."""
    hunter, start, games, left = _Hunter(finder), finder.player.work, games[:], mutants

    def has_time(share: float) -> bool:
        progress.advance_to(min(finder.player.work - start, budget) // 1000)
        return finder.player.work - start < share * budget

    with Progress("thousand steps on mutants", budget // 1000) as progress:
        for is_absurd, share, sweeps in _STAGES:
            known = sorted(
                (it for it in games if (it.oddness >= ABSURD) == is_absurd), key=lambda it: it.length
            )
            edges = _edges_in(known)
            left = [
                it for it in left if not (has_time(share) and hunter.shows_at(edges[it.site.address], it))
            ]
            for most, rounds in sweeps:
                tries = ((it, hunter.games_for(it, known)[:most]) for it in left)
                left = [it for it, its in tries if not (has_time(share) and any(map(hunter.judge(it), its)))]
                for mutant in left * rounds:
                    if mutant in left and has_time(share) and (game := hunter.new_game(mutant, is_absurd)):
                        games.append(game)
                        left = [
                            it
                            for it in left
                            if it.site.line != mutant.site.line or not hunter.judge(it)(game)
                        ]
    finder.player.mutate(None)
    return Hunt(games, left)


def _edges_in(games: list[Turn]) -> defaultdict[int, list[list[Turn]]]:
    """For each statement's address, list the rest of a game from each outcome of its probes."""
    edges, seen = defaultdict[int, list[list[Turn]]](list), set[Goal]()
    for turns in (list(game.history())[::-1] for game in games):
        for index, turn in enumerate(turns):
            for address in {
                source.site.address for source, _ in set(turn.goals) - seen if isinstance(source, Probe)
            }:
                edges[address].append(turns[index : index + _TURNS_TO_SHOW[1]])
            seen.update(turn.goals)
    return edges


class _Hunter:
    def __init__(self, finder: Finder) -> None:
        self._finder, self._player, self._random = finder, finder.player, finder.random
        self._ran = cache(lambda turn: {target for source, target in turn.goals if isinstance(source, int)})
        self._ran_in_all = cache(lambda game: set[int]().union(*map(self._ran, game.history())))
        self._passed: defaultdict[Mutant, set[Turn]] = defaultdict(set)  # turns that need no second look
        self._partings = defaultdict[Mutant, dict[Turn, None]](dict)  # turns that put it out of step, unseen
        self._starts: defaultdict[int, list[Turn]] = defaultdict(list)  # turns that ran each statement
        self._edges: defaultdict[int, list[Turn]] = defaultdict(list)  # and that met one of its probes
        for (source, target), turn in finder.leads.kept():
            if not turn.grade[0] and isinstance(source, Probe):
                self._edges[source.site.address].append(turn)
            elif not turn.grade[0] and isinstance(source, int):
                self._starts[target].append(turn)

    def shows_at(self, edges: list[list[Turn]], mutant: Mutant) -> bool:
        """Try a mutant where it is likeliest to show, for as long as it stays out of step."""
        for turns in edges:
            twin = None
            for turn in turns:
                is_caught, twin = self._twin(turn, twin, mutant)
                if is_caught:
                    return True
                if not twin:
                    break
        return False

    def games_for(self, mutant: Mutant, games: list[Turn]) -> list[Turn]:
        return [game for game in games if mutant.site.address in self._ran_in_all(game)]

    def judge(self, mutant: Mutant) -> Callable[[Turn], bool]:
        """Make a function that says whether a mutant prints something else in a game."""
        passed = self._passed[mutant]

        def catches(game: Turn) -> bool:
            twin, wait = None, 0  # the mutant's last turn if that left it in another state, and for how long
            for turn in reversed(list(takewhile(lambda each: each not in passed, game.history()))):
                if wait > _TURNS_TO_SHOW[-1]:
                    break
                if twin or self._is_affected(turn, mutant):
                    is_caught, twin = self._twin(turn, twin, mutant)
                    if is_caught:
                        return True
                wait = wait + 1 if twin else 0
                passed.update([] if twin else [turn])
            passed.add(game)
            return False

        return catches

    def new_game(self, mutant: Mutant, may_be_absurd: bool) -> Turn | None:
        """Vary a turn that runs the mutant's statement, and play on while the two are out of step."""
        random, address = self._random, mutant.site.address
        pools = self._edges[address], self._starts[address], *[list(self._partings[mutant])] * 2
        pool = random.choice(pools) or self._starts[address]
        if not (pool := [turn for turn in pool if may_be_absurd or turn.oddness < ABSURD]):
            return None
        self._player.mutate(None)
        turn, twin = self._varied(random.choice(pool), ABSURD * 2 if may_be_absurd else ODD), None
        patience, left = random.choice(_TURNS_IN_STEP), random.choice(_TURNS_TO_SHOW)
        while not turn.grade[0] and (may_be_absurd or turn.oddness < ABSURD):
            if twin or self._is_affected(turn, mutant):
                is_caught, twin = self._twin(turn, twin, mutant)
                if is_caught:
                    turn.keep()
                    return turn if self.judge(mutant)(turn) else None
            patience, left = patience - (not twin), left - bool(twin)
            if not turn.question or patience < 0 or left < 0:
                break
            self._player.mutate(None)
            turn = plain_turn(self._finder, turn, may_end=left < _TURNS_TO_SHOW[0])
        return None

    def _varied(self, turn: Turn, limit: float) -> Turn:
        """Return the same turn, or play it with another answer, other random numbers or another seed."""
        finder, player, way = self._finder, self._player, self._random.choice(("same", "answer", "luck"))
        if way == "answer" and turn.before:
            return player.play(turn.before, finder.fresh_answer(turn.before, limit), _TURN_SECONDS)
        if way == "same" or not turn.draws:
            return turn
        if not turn.before:
            return player.begin(next(finder.seeds))
        places = turn.draws[:_MOST_REDRAWN] if finder.may_choose else ()
        redrawn = {place: off_the_edge(self._random.random()) for place in places}
        return player.replay(turn.before, turn, {**turn.chosen, **redrawn})

    def _is_affected(self, turn: Turn, mutant: Mutant) -> bool:
        # The statement that asks is where one turn pauses, and its work is done in the next.
        asker = turn.before.question.address if turn.before and turn.before.question else None
        return (
            mutant.site.address in self._ran(turn)
            or mutant.site.address == asker
            or mutant.site.verb == "DEF"
        )

    def _twin(self, turn: Turn, last: Turn | None, mutant: Mutant) -> tuple[bool, Turn | None]:
        """Have the mutant play a turn. Say whether that shows, and return its turn if its state differs."""
        self._player.mutate(mutant.patch)
        twin = self._player.replay(last or turn.before, turn, turn.chosen)
        if turn.grade[0]:  # the listing fails or runs on, so only the start of what it prints counts
            (ours, _), (theirs, _) = turn.said, twin.said
            return not theirs.startswith(ours[: len(theirs) if twin.stop is Status.RUNNING else None]), None
        if (twin.said, bool(twin.question)) != (turn.said, bool(turn.question)):
            return True, None
        if twin.state != turn.state and not last and len(self._partings[mutant]) < _PARTINGS_KEPT:
            self._partings[mutant][turn] = None
        return False, twin if twin.state != turn.state else None
