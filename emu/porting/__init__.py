"""Tools for checking a port against its listing, and Applesoft's numbers for a port in Python to use.

`explore` finds scripts of input, and `compare` judges what the two sides print for them. `prove` stands on
both. The modules beside them are shared: `runner` runs a listing, `port` runs a port, and `randomness`
gives both the same numbers.
"""

from emu.porting.arithmetic import Real, Rnd, format_number
from emu.porting.assertions import assert_proved, assert_same_output, stored_scripts

__all__ = ["Real", "Rnd", "assert_proved", "assert_same_output", "format_number", "stored_scripts"]
