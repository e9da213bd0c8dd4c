"""Makes screenshots."""

from io import BytesIO
from os import PathLike

from PIL import Image

from emu.errors import InputError
from emu.host.files import write_whole
from emu.video.frame import Frame
from emu.video.palettes import FULL_COLOUR, PALETTES
from emu.video.pixels import DOTS_DOWN, PIXELS_ACROSS, pixels


def to_image(frame: Frame, colour: str, flash: bool = True) -> Image.Image:
    """Return a frame as an image with a palette. Each row is doubled, which makes the dots square."""
    image = Image.frombytes("P", (PIXELS_ACROSS, DOTS_DOWN), pixels(frame, colour, flash))
    image.putpalette([level for rgb in PALETTES[colour] for level in rgb])
    return image.resize((PIXELS_ACROSS, 2 * DOTS_DOWN), Image.Resampling.NEAREST)


def png_bytes(frame: Frame, colour: str = FULL_COLOUR) -> bytes:
    """Return a PNG of 560 by 384. Flashing characters are inverse, so that the cursor shows."""
    if colour not in PALETTES:
        raise InputError(f"there is no {colour!r} monitor; choose from {', '.join(PALETTES)}")
    file = BytesIO()
    to_image(frame, colour).convert("RGB").save(file, "PNG")
    return file.getvalue()


def save_screenshot(path: str | PathLike[str], frame: Frame, colour: str = FULL_COLOUR) -> None:
    write_whole(path, png_bytes(frame, colour))
