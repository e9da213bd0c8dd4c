"""Text from today's programs, as keys that the Apple has."""

from emu.hardware.keyboard import key_codes
from emu.listing.decoding import plain_characters


def keys_for(text: str, lower_case: bool = False) -> bytes:
    """Return the keys that type a text, with curly quotes and the like made plain, or raise InputError."""
    return key_codes(plain_characters(text).replace("\t", " "), lower_case)
