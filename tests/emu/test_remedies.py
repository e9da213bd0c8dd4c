import pickle

import pytest

from emu.errors import InputError, Note, Remedy
from emu.ui.remedies import REMEDIES as IN_THE_WINDOW
from emu.web.live.remedies import REMEDIES as IN_THE_PAGE

NOT_IN_THE_MENU = {
    Remedy.TRY_A_ROM,
    Remedy.GIVE_THE_RIGHT_ROM,
    Remedy.ADD_A_PRINTER,
    Remedy.CHECK_THE_LISTING,
}


def is_for_a_shell(words):
    return "--" in words or "applesoft " in words


@pytest.mark.parametrize("remedy", Remedy, ids=lambda remedy: remedy.name)
def test_every_remedy_has_words_that_suit_each_front_end(remedy):
    assert IN_THE_PAGE[remedy]
    assert not is_for_a_shell(IN_THE_PAGE[remedy])
    assert IN_THE_WINDOW[remedy]
    assert is_for_a_shell(IN_THE_WINDOW[remedy]) == (remedy in NOT_IN_THE_MENU)


def test_a_remedy_outlasts_a_second_error_and_a_trip_to_another_process():
    error = InputError(Note("a.bas: ", InputError(Note("it reads the ROM; ", Remedy.TRY_A_ROM))))
    error = pickle.loads(pickle.dumps(error))
    assert str(error) == "a.bas: it reads the ROM; try --rom"
    assert Note(error).worded(IN_THE_PAGE) == "a.bas: it reads the ROM; try opening a ROM of your own"


def test_the_users_own_words_are_never_reworded():
    assert Note("no file is named ", "try --rom").worded(IN_THE_PAGE) == "no file is named try --rom"
