"""Finds the plainest shape for one function, and writes its body."""

from collections.abc import Callable
from typing import NamedTuple

from emu.applesoft.model import Site
from emu.porting.translate.graph import Block, Function, copied, ordered, simplify, sources_of
from emu.porting.translate.names import Names
from emu.porting.translate.structuring import Structure
from emu.porting.translate.tidying import tidy
from emu.porting.translate.tree import Writer
from emu.porting.translate.untangling import Untangler

_ROUNDS = 8  # of copying small blocks, to do without flags
_MOST_COPIED = 6  # statements, for each flag that is saved
_MOST_FLAGS = 100


class TooTangledError(Exception):
    """A function would be plainer with no nesting at all."""


class Shape(NamedTuple):
    rows: list[str]
    flagged: list[Site]  # the statements that can be reached only with a flag


def shaped(function: Function, names: Names, remark_at: Callable[[Site], str], is_flat: bool) -> Shape:
    def flag_for(site: Site) -> str:
        return names.of_place(site, remark_at(site))

    entry, untangler = function.entry, Untangler(function, flag_for, names.fresh)
    simplify(entry)
    _copy(entry, [block for block in ordered(entry) if not block.exits and block.size == 1])
    untangler.dispatch_everything() if is_flat else untangler.untangle()
    for _ in range(_ROUNDS * (not is_flat)):
        simplify(entry)
        trial = Structure(entry, lambda _: "flag")
        if len(trial.flags) > _MOST_FLAGS:
            raise TooTangledError
        if not _copy(entry, [*trial.guarded, *(block for block, _ in trial.flags if not block.exits)]):
            break
    structure = Structure(entry, flag_for)
    flagged = [block.site for block, is_back in structure.flags if not is_back]
    return Shape(list(Writer().rows(tidy(structure.suite, "return"))), flagged)


def _copy(entry: Block, blocks: list[Block]) -> bool:
    """Give each jump its own copy of the blocks that are small, and only go on. Say whether any was."""
    has_copied = False
    for block in dict.fromkeys(blocks):
        order = ordered(entry)
        sources = sources_of(order)[block]
        is_a_head = any(order.index(each) >= order.index(block) for each in sources)
        is_small = block.size * (len(sources) - 1) <= _MOST_COPIED or (block.size == 1 and not block.exits)
        if sources[1:] and is_small and not (is_a_head or block.exits[1:]):
            for source in dict.fromkeys(sources):
                source.exits = [copied([block])[block] if each is block else each for each in source.exits]
            has_copied = True
    return has_copied
