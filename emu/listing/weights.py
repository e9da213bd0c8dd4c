"""Says what each doubtful reading of a row costs, when wrapped rows are joined.

A cost is roughly minus the logarithm of a chance: 0 is what one expects, and 8 is all but impossible.
"""

HOPELESS = 12  # a reading so far behind the best one is given up

# How a line ends.
NUMBER_ALONE = 4
OPEN_STRING = 3
UNFINISHED_STATEMENT = 5

# A row starts a line.
IMPOSSIBLE_START = 8
DOUBTFUL_START = 4
NO_SPACE_AFTER_NUMBER = 4  # in a file that has one elsewhere
NUMBER_OUT_OF_ORDER = 6
NUMBER_TOO_HIGH = 3
IRREGULAR_NUMBER = 1.5  # not a multiple of 5 that closely follows the last
IRREGULAR_TARGET = 0.5  # the same, but some line jumps to it
NO_PROMPT = 6  # in a file whose other lines have one
AGAINST_HANGING_INDENT = 8  # an indented row starts a line, or one that is not indented carries it on

# A row carries a line on.
AFTER_ASIDE = 2
ASIDE_AS_CODE = 5
ASIDE_AS_TEXT = 1  # in a remark or DATA
MARKED_AS_CARRYING_ON = 2.5  # the most that it costs if the row has a hanging indent or starts with a colon
STARTS_WITH_DIGITS = 1
LINE_AFTER_WHOLE_STATEMENT = 8  # the row would be a sound line of its own
LINE_WITHIN_STATEMENT = 4

# Two rows make code that no sound statement holds.
NUMBER_THEN_WORD = 5
SENTENCE_IN_CODE = 12
WORDS_IN_CODE = 6
SIGN_FOREIGN_TO_CODE = 6
COMMAND_WITHOUT_COLON = 8
TWO_VALUES = 4

# A row is left out.
NUMBERED_PROSE = 3
COMMENT = 2
COMMENT_AMONG_WRAPS = 4
PROSE_APART = 1
PROSE_AMID_LINES = 7
OUTPUT_OF_RUN = 3
STRAY_CODE = 8  # doubled, at most, in a file that has many rows with no number

# How well two rows fit a layout.
BLANK_ROW_BETWEEN = 3
WORD_DID_NOT_FIT = 1.3
WORD_WOULD_HAVE_FITTED = 2.5
EMPTY_ROW_WIDTH = 12  # added to the last in proportion to the room that was left
SHORT_ROW = 7
SHORT_ROW_IN_TEXT = 4  # in a string, a remark or DATA, where the spaces at its end may have been lost
WRAP_WITHIN_WORD = 3
FULL_ROW = 0.4
ONE_SPACE_LOST = 1.7
OVERFULL_ROW = 9
TOO_LITTLE_INDENT = 6
TOO_MUCH_INDENT = 1.5
NO_EMPTY_ROW_AFTER_FULL = 4.5

# The file has a layout at all.
CUT_AT_SCREEN_WIDTH = 1.5
CUT_AT_OTHER_WIDTH = 3
LIST_WITH_ITS_COMMAND = -2
LIST_BY_ITS_SPACING = -0.5
LIST_AT_OTHER_MARGIN = 3
LIST_SQUEEZED = 2
