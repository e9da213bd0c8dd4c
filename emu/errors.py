"""The one exception that stands for a user's mistake."""


class InputError(ValueError):
    """A file, key or option that cannot be used. The commands print its message and exit 2."""
