"""Text from today's programs, as keys that the Apple has."""

from emu.hardware.keyboard import key_codes
from emu.listing.decoding import plain_characters


def keys_for(text: str) -> bytes:
    """Curly quotes, dashes, accents and tabs become their plain likenesses. Raises InputError for others."""
    return key_codes(plain_characters(text).replace("\t", " "))
