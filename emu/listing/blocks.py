"""Picks one program out of the fenced blocks of a Markdown file, a forum post or a web page."""

import re
from typing import NamedTuple

from emu.listing.program import naming
from emu.listing.rows import Row

FENCE = re.compile(r"\s*(```|~~~)[^\"]*$|\s*\[/?code\]\s*$", re.IGNORECASE)
_NAMES_BASIC = re.compile(r"bas|applesoft", re.IGNORECASE)
_ANNOUNCES_OUTPUT = re.compile(
    r"\b(output|prints|results?|sample run|you (should|will) see)\b", re.IGNORECASE
)


class _Block(NamedTuple):
    rows: list[Row]
    lines: dict[int, str]  # the first row of each sound line
    is_output: bool


def fenced_program(rows: list[Row], notes: list[str]) -> list[Row]:
    """Keep the rows of the blocks that make up the longest program, or all rows if no block holds one."""
    blocks = [block for block in _blocks(rows) if block.lines]
    programs: list[_Block] = []
    for block in [block for block in blocks if not block.is_output] or blocks:
        if programs and _fit_together(programs[-1], block):
            programs[-1].rows.extend(block.rows)
            programs[-1].lines.update(block.lines)
        else:
            programs.append(block)
    if not programs:
        return [row for row in rows if not FENCE.match(row.text)]
    longest = max(programs, key=lambda program: len(program.lines))
    if others := [program.rows[0].position for program in programs if program is not longest]:
        notes.append(
            f"the file holds {len(programs)} programs; took the one at row {longest.rows[0].position}, "
            f"and to use another (at {naming('row', others)}), copy it to a file of its own"
        )
    return longest.rows


def _blocks(rows: list[Row]) -> list[_Block]:
    blocks: list[_Block] = []
    inside = False
    above = ""  # the text since the last block
    for row in rows:
        if FENCE.match(row.text) and (not inside or len(row.text.strip()) <= len("[/code]")):
            if inside := not inside:
                is_output = bool(blocks and _ANNOUNCES_OUTPUT.search(f"{above} {row.text}"))
                blocks.append(_Block([], {}, is_output and not _NAMES_BASIC.search(row.text)))
            above = ""
        elif inside:
            blocks[-1].rows.append(row)
            if (typed := Row(0, row.text.lstrip("] "))).is_line:
                blocks[-1].lines[typed.number] = typed.text
        else:
            above = row.text
    return blocks


def _fit_together(first: _Block, second: _Block) -> bool:
    """Say whether two blocks can be parts of one program: they give no line number two different lines."""
    return all(first.lines.get(number, text) == text for number, text in second.lines.items())
