"""The Python behind the page. It runs in the browser's worker, and just as well on a desktop, for tests.

Here is what a site needs in order to add a `Tab` of its own to the `App`.
"""

from emu.web.live.app import App
from emu.web.live.links import Link, number_in, seed_of, switch_in
from emu.web.live.shelf import Notes, Slot
from emu.web.live.tab import FRONT_END, Shared, Tab
from emu.web.live.wire import State
