"""Pupils do the lessons in a browser."""

import pytest

from pyundercut.lessons import LessonStep, read_lessons
from tests.web.pupils import AtALaptop, OnAPhone, is_in_view

LESSONS = read_lessons()


def step(user, label):
    return user.page.locator("#lesson .step", has=user.page.get_by_role("button", name=label, exact=True))


def change_line_1120(pupil):
    user = pupil.user
    user.page.wait_for_selector(".cm-focused .cm-activeLine:has-text('1120')")
    user.page.keyboard.press("Backspace")
    user.type("5")
    pupil.press(user.page.get_by_role("button", name="Learn"))


def check_the_step(pupil, label, box):
    user, page = pupil.user, pupil.user.page
    if label in ("Start a game", "Play your version", "Play against the hat"):
        user.see("Round 1 of 20", "#round")
        pupil.pick("3")
        user.see("Round 2 of 20", "#round")
    if label == "Play your version":
        assert page.locator("#lesson .step > button.done").count() == 10
    elif label == "Pit it against the original":
        assert "+88.6" in box.inner_text()  # as for bold.bas in the teacher's notes
        assert box.locator(".chart i").count() == 200
    elif label == "Play 1, 2, 3 ten times" and isinstance(pupil, AtALaptop):
        assert is_in_view(page.locator("#views .row", has_text="Right guesses: 21 of 22"))
        assert is_in_view(page.locator("#views .row", has_text="Round 30"))
        assert is_in_view(page.locator("#reveal"))


@pytest.mark.parametrize("kind", [AtALaptop, OnAPhone])
def test_every_lesson_is_done_by_the_keyboard_alone_or_by_touch(visit, hosted, kind):
    pupil = kind(visit, f"{hosted}#lesson=1")
    user, page = pupil.user, pupil.user.page
    for number, lesson in enumerate(LESSONS, 1):
        page.goto(f"{hosted}#lesson={number}")
        steps = [part for part in lesson.parts if isinstance(part, LessonStep)]
        user.see(steps[-1].label, "#lesson")
        assert page.locator("#lesson details:not([open])").count() == len(lesson.exercises) + 1
        for label, _, printed in steps:
            box = step(user, label).first
            pupil.press(box.locator("> button"))
            if label == "Edit line 1120":
                change_line_1120(pupil)
            box.locator("button.done").wait_for()
            for table in box.locator("pre").all():
                assert set(printed.split()) - {"..."} <= set(table.text_content().split())
                assert is_in_view(table), label
                assert table.evaluate("table => table.scrollWidth <= table.clientWidth + 8"), label
            check_the_step(pupil, label, box)
            assert page.inner_text("#message") == "", label
    assert user.serious_faults() == []


def test_keys_go_to_the_apple_after_a_step_and_only_a_step_that_happened_is_ticked(visit, hosted):
    user = visit(f"{hosted}#lesson=2", width=375, height=400)
    user.click("Start an empty Apple")
    step(user, "Start an empty Apple").locator(".done").wait_for()
    user.type("PRINT 6 * 7\n")
    user.see("\n42")

    user.page.select_option("#lessons", index=0)
    user.click("Play your version")
    user.see("Open the listing in the editor first", "#message")
    assert is_in_view(user.page.locator("#message"))
    user.page.locator("#lesson li summary").last.click()
    user.click("Play 1,000 games")
    user.click("Cancel")
    user.page.wait_for_selector("#lesson progress:visible", state="detached")
    assert user.page.locator("#lesson .done").count() == 0


def test_links_lead_within_the_page_which_keeps_the_place_and_prints_a_sheet(visit, hosted):
    user = visit(f"{hosted}#lesson=3", height=500, before="window.print = () => {}")
    page = user.page
    page.get_by_role("link", name="the rules of Undercut").click()
    user.see("Change it", "#lesson")
    assert is_in_view(page.get_by_role("heading", name="The rules of Undercut"))
    heading = page.get_by_role("heading", name="Change it")
    heading.evaluate("heading => heading.scrollIntoView({ block: 'center' })")
    user.let_frames_pass(5)
    for leave in (
        lambda: [user.click(tab) or user.let_frames_pass(5) for tab in ("Play", "Learn")],
        lambda: [page.select_option("#lessons", index=each) and user.let_frames_pass(5) for each in (1, 0)],
        user.reload,
    ):
        leave()
        user.let_frames_pass(5)
        assert is_in_view(heading)

    page.get_by_text("For the teacher").click()
    user.click("Print the pupils' sheet")
    page.emulate_media(media="print")
    sheet = page.inner_text("body")
    assert ("Your line 1120" in sheet, "Exercises" in sheet, "Closing discussion" in sheet) == (
        True,
        True,
        False,
    )
