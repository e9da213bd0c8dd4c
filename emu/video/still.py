"""Screenshots."""

from io import BytesIO
from pathlib import Path

from PIL import Image

from emu.host.files import write_whole
from emu.video.frame import Frame
from emu.video.palettes import FULL_COLOUR, PALETTES
from emu.video.pixels import Pixels, pixels


def to_image(picture: Pixels, colour: str) -> Image.Image:
    """Pixels as an image with each row doubled, which makes the dots square."""
    image = Image.fromarray(picture.repeat(2, axis=0))
    image.putpalette([level for rgb in PALETTES[colour] for level in rgb])
    return image


def save_screenshot(path: Path, frame: Frame, colour: str = FULL_COLOUR) -> None:
    """Write a PNG of 560 by 384. Flashing characters are inverse, so that the cursor shows."""
    file = BytesIO()
    to_image(pixels(frame, colour), colour).convert("RGB").save(file, "PNG")
    write_whole(path, file.getvalue())
