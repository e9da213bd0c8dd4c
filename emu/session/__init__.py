"""One sitting at a machine, with no drawing. The window, the terminal and the page all show one.

Here is what a game needs. It makes a `Session` with the `FrontEnd` that it is given, adds its commands,
cards and panel, and sets itself as the session's `Wrapper`.
"""

from emu.inspector.board import Board
from emu.inspector.panel import Bar, Panel
from emu.session.cards import Card, Chart, Choice, Text, Tone
from emu.session.dialogs import CTRL_C, CTRL_Q, ESCAPE, NAMED_KEYS, RETURN, Dialog, pick
from emu.session.front_end import FrontEnd, Notebook
from emu.session.menu import MENU_KEY, Command, on_or_off
from emu.session.options import Options
from emu.session.pacing import Pacer
from emu.session.session import Session, Wrapper
from emu.session.subjects import LiveMachine, LiveText
