"""The pages of help."""

from collections.abc import Mapping, Sequence
from math import ceil

from emu.hardware.text_page import COLUMNS
from emu.session.cards import Card, Choice, Text
from emu.session.dialogs import Dialog, pick
from emu.session.menu import Command, is_key

_ROWS_A_CARD = 18  # which leaves room for the title and the choices in a terminal of 24 rows

APPLE_KEYS = """\
The Apple's own keys
Ctrl-C  Stop a running program
Ctrl-S  Pause a listing, until any key
Ctrl-X  Cancel the line being typed
Left    Take back a character
Right   Retype the character under
        the cursor
Esc     Let I, J, K and M move the
        cursor up, left, right and down"""


def keys_page(commands: Mapping[str, Command]) -> str:
    keys = sorted(filter(is_key, commands), key=lambda key: (len(key), key))
    return "\n".join(["Keys", *(f"{key:<8}{commands[key].label}" for key in keys)])


def show_help(pages: Sequence[str]) -> Dialog[None]:
    """Show pages, each a heading and then rows of up to 40 characters. A long one takes several cards."""
    cards = []
    for page in pages:
        heading, _, body = page.strip("\n").partition("\n")
        rows = tuple(map(Text, body.strip("\n").split("\n")))
        each = ceil(len(rows) / ceil(len(rows) / _ROWS_A_CARD))
        cards += [
            Card(heading, rows[top : top + each], least_columns=COLUMNS) for top in range(0, len(rows), each)
        ]
    number = 0
    while number < len(cards):
        onward = Choice("Next page", "N") if number + 1 < len(cards) else Choice("Done", "D")
        steps = {onward._replace(detail=f"Page {number + 1} of {len(cards)}"): 1}
        if number:
            steps[Choice("Previous page", "P")] = -1
        number += yield from pick(cards[number], steps)
