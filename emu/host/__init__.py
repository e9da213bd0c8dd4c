"""Gives the commands what they need of the computer that they run on, such as files, cores and progress.

Input and output are here. `commands`, `parallel` and `processes` are loaded only by those who need them.
"""

from emu.host.files import check_outputs, write_whole
from emu.host.progress import Progress
from emu.host.quoting import printable, shell_command, spreadsheet_text, tell
from emu.host.streams import STANDARD_STREAM, open_input, text_lines
