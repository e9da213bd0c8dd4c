"""Gathers a listing's DATA into one tuple."""

import re
from collections.abc import Iterator

from emu.applesoft.model import Program
from emu.applesoft.numerals import as_typed, format_number, scan_number
from emu.applesoft.parser import statement_end
from emu.applesoft.syntax import is_string
from emu.porting.translate.code import quoted

_ITEM = re.compile(r', *(?:"([^"]*)"?[^,]*|([^,]*))')
_NUMBER = re.compile(r"[-+]?(\d{1,20}\.?\d{0,20}|\.\d{1,20})(E[-+]?[012]?\d)?")


class Data:
    def __init__(self, program: Program) -> None:
        reads = [it.arguments[0] for site in program.values() for it in site.actions if it.verb == "READ"]
        self._has_texts, self._has_numbers = any(map(is_string, reads)), not all(map(is_string, reads))
        self.rows = [(line, [self._literal(item) for item in items]) for line, items in _items(program)]
        literals = [each for _, row in self.rows for each in row]
        self.is_whole = all(
            re.fullmatch(r"-?\d+", each)
            for each in literals
            if each[0] not in "'\"" or _NUMBER.fullmatch(each[1:-1].replace(" ", "") or "0")
        )
        self.is_all_text = all(each[0] in "'\"" for each in literals)

    def _literal(self, item: str) -> str:
        """Write an item as a number if it reads as the same one, and where it matters as the same string."""
        numeral = item.replace(" ", "")
        if self._has_numbers and _NUMBER.fullmatch(numeral) and abs(number := float(numeral)) < 1e30:
            is_same = as_typed(number) == scan_number(f"{numeral}\0".encode(), 0)[0]
            is_whole = number.is_integer() and abs(number) < 1e9
            if is_same and not (self._has_texts and not (is_whole and format_number(number) == item)):
                return str(int(number)) if is_whole else repr(number)
        return quoted(item)

    def source(self) -> str:
        rows = "".join(f"    {', '.join(row)},  # {line}\n" for line, row in self.rows)
        return f"# fmt: off\nDATA = (\n{rows})\n# fmt: on" if rows else "DATA = ()"


def _items(program: Program) -> Iterator[tuple[int, list[str]]]:
    last = None
    for site in program.values():
        if site.verb == "DATA" and not (
            last and last.verb == "IF" and last.line == site.line
        ):  # READ skips that
            start = site.actions[0].position + 1
            text = bytes(byte & 0x7F for byte in site.body[start : statement_end(site.body + b"\0", start)])
            yield site.line, [inside + bare for inside, bare in _ITEM.findall("," + text.decode())]
        last = site
