"""In a browser, the screen, the scoreboard, the link and the record all follow from one match."""

from tests.web.pupils import OnAPhone, is_in_view
from tests.web.test_game import scores_on


def started(user, moves=""):
    user.type(" ")
    user.see("Press a number", "#story")
    user.type(moves)
    return user


def reach(user, played):
    """Wait for so many rounds on the Apple's screen, and hold the scoreboard to that."""
    user.see(f"ROUND# {played}")
    user.see(f"ROUND {played + 1}")
    user.let_frames_pass(5)
    scores = [int(user.page.inner_text(where)) for where in ("#your-score", "#its-score")]
    assert (scores, played) == scores_on(user.screen)


def test_a_match_outlasts_a_reload_goes_back_a_round_and_leaves_a_result_to_beat(visit, hosted):
    user = started(visit(f"{hosted}#seed=1&rounds=3", width=1366, height=650), "34")
    reach(user, 2)
    for where in "#picks", "#mind", "#reveal-mind":
        assert is_in_view(user.page.locator(where)), where
    screen = user.screen
    user.reload()
    assert (user.screen, user.page.inner_text("#round")) == (screen, "Round 3 of 3")
    user.type("5")
    user.click("P Play again")
    user.see("the lead to beat is 12", "#to-beat")
    user.type("12")
    reach(user, 2)
    user.click("Back a round")
    reach(user, 1)
    assert user.shared_link().endswith("&rounds=3&moves=1")


def test_the_scoreboard_rewinds_from_the_result_and_a_pick_there_is_played_at_once(visit, hosted):
    user = started(visit(f"{hosted}#seed=1&rounds=3"))
    user.click("Inspect")
    user.see("waiting", "[data-part=state]")
    user.type("345")
    user.see("Play again", "#card")
    user.rewind()
    user.see("Round 1 of 3", "#round")
    assert (user.page.is_hidden("#card"), user.page.inner_text("#your-score")) == (True, "0")
    user.page.click("#picks >> text=1")
    reach(user, 1)
    assert user.shared_link().endswith("moves=1")


def test_no_change_of_terms_and_no_reset_leaves_a_match_unasked(visit, hosted):
    user = started(visit(f"{hosted}#seed=1&rounds=20&variant=0"), "3")
    reach(user, 1)
    page = user.page
    for change in (
        lambda: page.select_option("#rounds", "10"),
        lambda: page.select_option("#opponent", "prices-variant"),
        lambda: user.click("Reset"),
        lambda: user.click("New game"),
    ):
        change()
        user.click("K Keep playing")
        page.wait_for_selector("#card", state="hidden")
        assert (page.input_value("#rounds"), page.input_value("#opponent")) == ("20", "prices")
    user.type("4")
    reach(user, 2)
    page.select_option("#opponent", label="The Prices' variant: studies your last two picks")
    user.click("L Leave it")
    user.see("against the Prices' variant", "#match-title")
    page.click("#record-section summary")
    user.click("The Prices' program, 2 of 20 rounds")
    reach(user, 2)


def test_on_a_phone_the_result_hides_no_round_and_takes_no_stray_tap(visit, hosted):
    pupil = OnAPhone(visit, f"{hosted}#seed=1&rounds=2&opponent=random")
    user, page = pupil.user, pupil.user.page
    page.evaluate("""new MutationObserver(() => (window.wasLive ??= !!card.querySelector("button:enabled")))
        .observe(card, { childList: true })""")
    pupil.pick("35")
    place = page.locator("#picks").evaluate("picks => picks.offsetTop")
    user.see("Play again", "#card")
    assert not page.evaluate("wasLive")
    assert page.locator("#picks").evaluate("picks => picks.offsetTop") == place
    assert is_in_view(page.locator("#story"))
    assert "5" in page.inner_text("#story")
    page.get_by_role("button", name="Play again").tap()
    user.see("Round 1 of 2", "#round")


def test_when_the_champion_cannot_be_loaded_the_box_names_the_opponent_that_stays(visit, hosted):
    user = started(visit(hosted))
    user.page.route("**/numpy.bin*", lambda route: route.fulfill(body=b"cut short"))
    user.page.select_option("#opponent", "champion")
    user.see("could not be loaded", "#message")
    assert user.page.input_value("#opponent") == "prices"
    user.type("3")
    reach(user, 1)
    assert user.page.inner_text("#message") == ""
