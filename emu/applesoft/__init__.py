"""The Applesoft language, with no machine in it: its numbers, tokens, grammar and layout in memory.

Here is what a game needs in order to calculate as a listing does, and to find its values in memory.
"""

from emu.applesoft.floats import add, multiply, packed, rounded
from emu.applesoft.functions import POWER_ON_SEED, power, rnd
from emu.applesoft.memory import HIMEM, MEMORY_TOP, RND_SEED, set_word, word
from emu.applesoft.names import name_key
from emu.applesoft.numerals import format_number
from emu.applesoft.readout import Array
