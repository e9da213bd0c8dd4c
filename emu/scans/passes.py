"""Names each way of guessing that the checker has. `python -m benchmarks.scans --passes` measures them."""

from collections.abc import Callable, Iterator

from emu.scans import data, guesses, lacking, leftovers, misprints, printing, twins, variables
from emu.scans.facts import Facts
from emu.scans.failures import Failure
from emu.scans.findings import Finding
from emu.scans.source import SourceLine

Cure = Callable[[SourceLine, Failure], Iterator[guesses.Guess]]
Rule = Callable[[Facts], Iterator[Finding]]

# Each proposes edits for a statement that would fail. Of edits that do equally well, the first is taken.
CURES: dict[str, Cure] = {
    "colon within a PRINT": guesses.colon_within_print,
    "misread punctuation": guesses.misread_punctuation,
    "misread number": guesses.misread_number,
    "misread keyword": guesses.misread_keyword,
    "misread name": guesses.misread_name,
    "keyword in a name": guesses.keyword_in_name,
    "misspelt keyword": guesses.misspelt_keyword,
    "lost sign": guesses.lost_sign,
    "misread operator": guesses.misread_operator,
    "spare sign": guesses.spare_sign,
}

# Each warns of code that runs. A weaker group keeps quiet about the lines that a stronger one has reported.
RULES: tuple[dict[str, Rule], ...] = (
    {
        "lost semicolon": printing.lost_semicolons,
        "letter after a printed number": printing.letters_after_numbers,
        "assignment in a PRINT": printing.printed_assignments,
        "code in a string": leftovers.code_in_strings,
        "text after a jump": leftovers.text_after_jumps,
        "name that starts with a keyword": leftovers.lost_assignments,
        "no DATA": data.missing_data,
        "DATA that is no number": data.misread_data,
        "never set": variables.never_set,
        "never read": variables.never_read,
        "small letter for a digit": variables.variables_for_digits,
        "two names for one variable": variables.shared_names,
        "number of subscripts": variables.varying_subscripts,
        "garbled comparison": misprints.garbled_comparisons,
        "lacking hardware or ROM": lacking.lacking,
    },
    {
        "name like another": twins.misread_names,
        "digit for a variable": twins.digits_for_variables,
        "digit among printed items": twins.digits_among_printed_items,
        "loop that ignores I": twins.ones_in_idle_loops,
    },
    {
        "doubled sign or speck": misprints.stray_marks,
        "lower case in code": misprints.lower_case,
        "unclosed string": misprints.unclosed_strings,
    },
)
