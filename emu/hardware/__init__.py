"""The Apple's hardware, which both engines share: memory, soft switches, keyboard, speaker and clock."""

from emu.hardware.bus import CYCLES_PER_SECOND
from emu.hardware.keyboard import CTRL_C, key_codes
from emu.hardware.text_page import COLUMNS, ROWS, screen_rows
