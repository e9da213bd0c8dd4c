"""Picks the rows of a text file that may belong to the program: not those outside its fences or after RUN."""

import re
from typing import NamedTuple

from emu.listing.fragments import Place, as_meant, ending, starts_statement
from emu.listing.program import split_number
from emu.listing.web_page import preformatted_blocks

_FENCE = re.compile(r"\s*(```|~~~)[^\"]*$|\s*\[/?code\]\s*$", re.IGNORECASE)
_PROMPT = re.compile(r" *\] ?(?=[\w ?]|$)")
_HAS_OUTPUT = re.compile(r"RUN|CONT|GOTO|CAT|PRINT|\?", re.IGNORECASE)
_COMMENT = re.compile(r"\s*(#|'|//|REM\b)", re.IGNORECASE)
_COMMAND = re.compile(
    r"\s*((RUN|LIST)[\d ,-]*|NEW|HOME|TEXT|FP|CATALOG|PR# ?\d|(RUN|SAVE|LOAD|LOCK) [A-Z][\w .,]*)\s*$",
    re.IGNORECASE,
)
_COLOUR = r"\x1b\[[\d;]*m"
_LONGEST_WORD = 14


class Row(NamedTuple):
    position: int  # in the file, from 1
    text: str
    blanks_before: int = 0
    prompt: int = 0  # the width of the prompt that stood before the text

    @property
    def indent(self) -> int:
        return len(self.text) - len(self.text.lstrip(" "))

    @property
    def is_numbered(self) -> bool:
        return "0" <= self.text.lstrip(" ")[:1] <= "9"

    @property
    def is_aside(self) -> bool:
        """Say whether it looks like a comment, or like a command typed before or after the program."""
        return bool(_COMMENT.match(self.text) or _COMMAND.match(self.text))

    @property
    def is_line(self) -> bool:
        """Say whether it looks like the start of a sound line."""
        entry = split_number(as_meant(self.text))
        return entry is not None and starts_statement(entry[1]) and not re.match(r" *\d+ *:", self.text)


class Page(NamedTuple):
    rows: list[Row]
    left_out: list[Row]
    listed: bool  # it shows a LIST command


def read_page(text: str) -> Page:
    text = "\n".join(preformatted_blocks(text)) or text
    if re.search(f"(?m)^{_COLOUR}", text):  # copied from a terminal; a program's own would be in quotes
        text = re.sub(_COLOUR, "", text)
    rows = _rows(text)
    page = _without_dialogue(_fenced(rows))
    kept = {row.position for row in page.rows}
    unasked = [row for row in rows if not (_FENCE.match(row.text) or _PROMPT.match(row.text))]
    left_out = page.left_out + [row for row in unasked if row.position not in kept]
    return Page(_with_lone_numbers_attached(page.rows), left_out, page.listed)


def _with_lone_numbers_attached(rows: list[Row]) -> list[Row]:
    """Rejoin a number that wrapping left alone on its row because a long run without a space came next."""
    attached: list[Row] = []
    for row in rows:
        alone = attached and attached[-1].text.strip().isdigit() and not row.blanks_before and not row.prompt
        if alone and len(row.text.split()[0]) > _LONGEST_WORD and starts_statement(row.text):
            attached[-1] = attached[-1]._replace(text=f"{attached[-1].text} {row.text.lstrip()}")
        else:
            attached.append(row)
    return attached


def _rows(text: str) -> list[Row]:
    rows = []
    blanks = 0
    for position, row in enumerate(text.split("\n"), 1):
        if not row.strip():
            blanks += 1
            continue
        margin = re.match(r"[\s\d]*", row)
        end = margin.end() if margin else 0
        rows.append(Row(position, re.sub(r"[\f\v]", "", row[:end]).expandtabs() + row[end:], blanks))
        blanks = 0
    padded = len(rows) > 3 and sum(row.text.endswith(" ") for row in rows) > 0.85 * len(rows)
    if padded and not all(row.is_numbered for row in rows):  # as a copied screen is
        rows = [row._replace(text=row.text.rstrip()) for row in rows]
    if sum(row.blanks_before > 0 for row in rows) > 0.8 * len(rows) - 1:  # double-spaced
        return [row._replace(blanks_before=max(row.blanks_before - 1, 0)) for row in rows]
    return rows


def _fenced(rows: list[Row]) -> list[Row]:
    """Keep the rows of the Markdown blocks that hold lines of a program, or all rows if no block does."""
    parts: list[list[Row]] = [[]]
    for row in rows:
        if _FENCE.match(row.text) and (len(parts) % 2 or len(row.text.strip()) <= len("[/code]")):
            parts.append([])
        else:
            parts[-1].append(row)
    blocks = [block for block in parts[1::2] if any(Row(0, row.text.lstrip("] ")).is_line for row in block)]
    return [row for block in blocks for row in block] or rows


def _without_dialogue(rows: list[Row]) -> Page:
    """Take off the prompts, and leave out the commands typed at them and what those printed."""
    kept: list[Row] = []
    left_out: list[Row] = []
    listed = in_output = cleared = False
    for row in rows:
        prompt = _PROMPT.match(row.text)
        if not prompt or (kept and not in_output and _is_within_line(row, kept)):
            listed |= row.text.strip().upper() == "LIST" and not kept
            in_output &= not (row.is_line and not kept)
            if not in_output:
                kept.append(row)
            continue
        typed = Row(row.position, row.text[prompt.end() :], row.blanks_before, prompt.end())
        command = typed.text.strip().upper()
        in_output = bool(_HAS_OUTPUT.match(command))
        listed |= command.startswith("LIST")
        cleared |= command == "NEW"
        if typed.is_numbered:
            if cleared:
                left_out, kept, cleared = left_out + [old for old in kept if old.prompt], [], False
            kept.append(typed)
        elif command and not typed.is_aside:
            left_out.append(typed)
    return Page(kept, left_out, listed)


def _is_within_line(row: Row, before: list[Row]) -> bool:
    """Say whether a bracket that starts a row is part of a wrapped string or remark, and so is no prompt."""
    rest = Row(0, row.text.lstrip("] "))
    if row.blanks_before or not rest.text or rest.is_line or rest.is_aside:
        return False
    recent = before[-12:]
    start = max((index for index, each in enumerate(recent) if each.is_line), default=0)
    return ending("".join(each.text for each in recent[start:])).place is not Place.CODE
