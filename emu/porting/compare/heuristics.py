"""Names each guess that `compare` makes, so that its uses can be counted and it can be switched off.

`benchmarks.porting_heuristics` measures what each is worth.
"""

from collections import Counter
from enum import Enum


class Heuristic(Enum):
    # Cutting the listing's output into messages
    JOIN_WORD = "a word that two statements print is in one message"
    JOIN_MARKS = "a run of marks that one statement prints in a loop is one message"
    JOINED_SENTENCE = "a string built from the program's own words is wording, not a value"
    # Pairing them with the port's text
    HOLD_LAST_MATCH = "the last match is lined up again, since it may be only the start of the port's words"
    WORDS_IN_A_RUN = "a word counts for more when its neighbours match too"
    LOOK_FURTHER = "more of the port's text is searched when little of it matches"
    STAY_ON_ROW = "only the same words carry a message on to another row"
    STOP_AT_FAMILIAR = "lining up stops at a message that matches by itself"
    STOP_BEFORE_LAST = "the last message in view is left for the next lining up"
    CUT_AT_ECHO = "an echo may be printed hard against its question"
    EXPECT_KNOWN = "the port's known words for a message are expected in place of the listing's"
    EXPECT_MARK = "a port is expected to end a question with a mark, even where the listing has none"
    END_OF_PROMPT = "a question ends at its ?, : or >"
    HINT_AFTER_PROMPT = "a hint in brackets belongs to the question before it"
    MARK_AGAINST_WORD = "a number's sign or point may be hard against a word"
    WHOLE_WORD = "a string is looked for as a whole word first"
    NUMBER_IN_PLACE = "a number that is missing is paired with another in its place"
    ECHO_NOT_NEEDED = "what looks like an echo is not one if the text fits as well without it"
    # Ruling on other words
    ANOTHER_MARK = "a mark that the listing prints elsewhere is another message"
    ANOTHER_NAME = "so is another of the words that a variable may hold"
    RUN_ON = "so is the message with another one run on to it"
    LIKE_ANOTHER = "so are words that are more like another message"
    TAKEN_WORDS = "so are words that the port uses for another message"
    UNUSUAL_WORDS = "words that the port does not usually have here are a bug"
    ONLY_USUAL = "only the usual wording is remembered, since the first that was seen may be a bug"
    PUNCTUATION = "punctuation may vary"
    PLURAL = "a word may become plural, or IS may become ARE"
    OTHER_NUMERAL = "another number among the words is a bug"
    HINT = "a number may be added as a hint, such as (1-5)"
    LOST_NUMERAL = "a number lost from a message with no words is a bug"
    OTHER_DRAWING = "a run of marks of another length is a bug"
    # Ruling on rows that are left out or added
    TITLE_LEFT_OUT = "what comes before the first question or random number may be left out"
    ANIMATION = "so may the frames of an animated title, whatever they hold"
    FIRST_PASSAGE = "what comes before the first branch may be left out"
    ROW_LEFT_OUT = "part of a passage may be left out"
    BARE_NUMBER = "an added row that is only a number is a bug"
    HABITUAL_ROW = "a row may be added if it always comes with one message, and was seen more than once"
    TITLE_ROW = "once is enough before the first answer"
    REWRITTEN_ROW = "once is enough in a passage that the port has rewritten"
    # Finding pictures
    MARKS = "rows with no words are a picture"
    PLOTTED = "so is a message that starts in several columns"
    LATE_FIRST_ROW = "a picture's first row is skipped if it shares a row with a question"
    # Going on after a bug
    NOISE = "quite other words after a flow bug are part of it, and not wording"
    SAME_WRONG_VALUE = "a wrong value that is printed again is the same bug"
    LOST_AT_QUESTION = "once the questions differ, the rest is not compared"
    LOST_AFTER_FLOWS = "nor is it after several flow bugs"
    CRASH_WHEN_LOST = "an error that the port names is reported even then"

    def __call__(self, applies: object = True) -> bool:
        """Say whether it applies and is switched on. If so, count a win."""
        if not applies or self in switched_off:
            return False
        wins[self] += 1
        return True


wins = Counter[Heuristic]()
switched_off = set[Heuristic]()
