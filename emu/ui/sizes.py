"""How large the window and its parts are, on any desktop."""

Size = tuple[int, int]

# These are in dots of the Apple's picture. The window holds the picture, its margins and the status bar.
_WINDOW_ACROSS, _WINDOW_DOWN, _ASIDE_ACROSS = 300, 216, 112
_SHARE_ACROSS, _SHARE_DOWN = 0.97, 0.9  # of the desktop, which leaves room for a title bar and a task bar
_LEAST_WITH_PANE = (1280, 720)


def window_size(desktop: Size, with_aside: bool) -> Size:
    """Return the largest size that suits the desktop, and at which a dot is a whole number of pixels."""
    across = _WINDOW_ACROSS + _ASIDE_ACROSS * with_aside
    scale = max(int(min(_SHARE_ACROSS * desktop[0] / across, _SHARE_DOWN * desktop[1] / _WINDOW_DOWN)), 1)
    return across * scale, _WINDOW_DOWN * scale


def window_size_with_pane(desktop: Size, without: Size) -> Size:
    """Grow a window to the inspector's shape, as far as the desktop allows."""
    width, height = _LEAST_WITH_PANE
    scale = max(without[1] / height, 1)
    return min(max(round(width * scale), without[0]), desktop[0]), min(round(height * scale), desktop[1])


def aside_width(room: Size) -> int:
    return room[0] * _ASIDE_ACROSS // (_WINDOW_ACROSS + _ASIDE_ACROSS)


def text_scale(window: Size) -> int:
    """Return the pixels in a dot of our own lettering, which is about two thirds the size of the Apple's."""
    return max(min(window[0] // 400, window[1] // 288), 1)
