"""Finds the scripts of a proof, and measures their strength."""

from typing import NamedTuple

from emu.listing import Listing
from emu.porting.explore.choosing import scripts_of
from emu.porting.explore.finder import Finder
from emu.porting.explore.passes import Experiment
from emu.porting.explore.search import search, work_for
from emu.porting.gaps import reach_of
from emu.porting.prove.hunting import hunt
from emu.porting.prove.mutants import mutants, with_room
from emu.porting.script import Script
from emu.porting.subject import Subject

_MUTANTS_PER_EFFORT = 50
_SHARE_FOR_MUTANTS = 0.8  # of the effort, on top of the search's


class Found(NamedTuple):
    scripts: list[Script]
    mutants: int
    caught: int


def find(
    subject: Subject,
    effort: float,
    may_choose: bool = True,
    experiment: Experiment | None = None,
) -> Found:
    """With `may_choose` the scripts may have chosen random numbers, and otherwise only seeds."""
    if not (subject.disks or subject.listing.tail):
        subject = subject._replace(listing=Listing(with_room(reach_of(subject.listing.lines))))
    finder, budget = Finder(subject, experiment or Experiment(), may_choose), work_for(subject, effort)
    games = search(finder, budget)
    every = list(mutants(reach_of(subject.listing.lines), finder.random))
    sample = finder.random.sample(every, min(len(every), int(_MUTANTS_PER_EFFORT * effort)))
    sample.sort(key=lambda mutant: mutant.patch)  # so that few lines need compiling again
    games, at_large = hunt(finder, games, sample, int(_SHARE_FOR_MUTANTS * budget))
    return Found(scripts_of(games), len(sample), len(sample) - len(at_large))
