"""Takes the pictures that --screenshot and --gif ask for, of a run with no display."""

from argparse import Namespace
from typing import TYPE_CHECKING

from emu.machine import Machine, Result

if TYPE_CHECKING:
    from emu.inspector.panel import Panel
    from emu.video.frame import Frame

PAUSE_SECONDS = 1.0  # in a GIF, at each wait for a key


class Camera:
    """A scene is a machine, or the 960 screen codes of a page of text."""

    def __init__(self, args: Namespace) -> None:
        self._args, self._film = args, None
        if args.gif:
            from emu.video.film import Film

            self._film = Film(args.colour)

    def run(self, machine: Machine, max_seconds: float) -> Result:
        """Do as `Machine.run` does, on film."""
        return self._film.record(machine, max_seconds) if self._film else machine.run(max_seconds)

    def run_and_pause(self, machine: Machine, max_seconds: float) -> Result:
        result = self.run(machine, max_seconds)
        self.pause_on(machine)
        return result

    def pause_on(self, scene: Machine | bytes) -> None:
        if self._film:
            self._film.add(_frame(scene), PAUSE_SECONDS)

    def save(self, scene: Machine | bytes, inspect: bool = False, panel: "Panel | None" = None) -> None:
        """Write the files. With `inspect`, the screenshot of a machine shows the inspector too."""
        if self._film:
            self._film.save(self._args.gif)
        if self._args.screenshot and inspect and isinstance(scene, Machine):
            from emu.ui import import_pygame

            import_pygame()
            from emu.ui.inspector import save_slide

            save_slide(self._args.screenshot, scene, self._args.colour, panel)
        elif self._args.screenshot:
            from emu.video.still import save_screenshot

            save_screenshot(self._args.screenshot, _frame(scene), self._args.colour)


def _frame(scene: Machine | bytes) -> "Frame":
    from emu.video.frame import Frame, capture

    return capture(scene) if isinstance(scene, Machine) else Frame(scene)
