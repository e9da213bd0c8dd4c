"""Two pupils: one has only a laptop's keyboard, and the other only a phone's glass."""

_IS_IN_VIEW = """target => {
    const { left, right, top, bottom } = target.getBoundingClientRect();
    const [x, y] = [(left + right) / 2, (top + bottom) / 2];
    const places = [[left + 3, y], [right - 3, y], [x, top + 3], [x, bottom - 3]];
    return places.every((place) => target.contains(document.elementFromPoint(...place)));
}"""
_MOST_TABS = 80


def is_in_view(target):
    """Say whether all four edges of an element can be seen without scrolling."""
    return target.evaluate(_IS_IN_VIEW)


class AtALaptop:
    def __init__(self, visit, address):
        self.user = visit(address, width=1366, height=650)
        self._keyboard = self.user.page.keyboard

    def _tab_to(self, target):
        target.wait_for()
        for _ in range(_MOST_TABS):
            if target.evaluate("target => target === document.activeElement"):
                return
            self._keyboard.press("Tab")
        raise AssertionError(f"Tab does not reach {target}")

    def press(self, target):
        self._tab_to(target)
        self._keyboard.press("Enter")

    def pick(self, moves):
        self.user.type(moves)


class OnAPhone:
    def __init__(self, visit, address):
        self.user = visit(address, width=375, height=667, has_touch=True, is_mobile=True)

    def press(self, target):
        target.tap()

    def pick(self, moves):
        for move in moves:
            self.user.page.tap(f"#picks >> text={move}")
