"""Reads text as an Apple saves it: ASCII with the high bit of each byte set."""

_FEW_CONTROLS, _SHARE_OF_CONTROLS = 2, 1 / 8  # text has fewer control characters than the two together
_SEVEN_BITS = bytes(code % 128 for code in range(256))


def read_apple_text(data: bytes) -> str | None:
    """Return the text of a file in this form, or None for any other file."""
    unpadded = data.rstrip(b"\0")
    is_utf_8 = unpadded.decode(errors="ignore").encode() == unpadded
    if is_utf_8 or sum(byte > 127 for byte in unpadded) <= len(unpadded) / 2:
        return None
    text = unpadded.translate(_SEVEN_BITS).decode()
    # Noise too has half its high bits set, but it has more control characters.
    controls = sum(character < " " and character not in "\r\n" for character in text)
    return text if controls <= _FEW_CONTROLS + len(text) * _SHARE_OF_CONTROLS else None
