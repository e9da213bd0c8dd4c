"""Words each remedy for someone in the window or the terminal, who has a menu."""

from emu.errors import Remedy
from emu.session.menu import MENU_KEY

_MENU = f"the menu ({MENU_KEY})"

REMEDIES = {
    Remedy.TRY_A_ROM: "start again with --rom",
    Remedy.GIVE_THE_RIGHT_ROM: "--rom needs",
    Remedy.KEEP_LOWER_CASE: f"to keep it, turn on Lower case in {_MENU} and open the file again",
    Remedy.ADD_A_DISK: f"{_MENU} can open one or make a blank one",
    Remedy.ADD_A_DRIVE: f"opening a disk from {_MENU} gives it one",
    Remedy.USE_A_DISK: f"make a blank disk from {_MENU}",
    Remedy.FILL_DRIVE_2: f"open a second disk from {_MENU} to fill drive 2",
    Remedy.ADD_A_PRINTER: "start again with --printer FILE to give it one",
    Remedy.NAME_A_PROGRAM: "type RUN and the name of one of its Applesoft programs",
    Remedy.SEE_THE_CATALOG: "CATALOG lists",
    Remedy.OPEN_AS_A_DISK: "give the file a disk's ending, such as .dsk or .po, and open it again",
    Remedy.CHECK_THE_LISTING: "'applesoft check' lists all such damage",
}
