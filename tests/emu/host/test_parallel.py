import multiprocessing
import os
import tempfile
import time
from itertools import count, islice
from pathlib import Path

import pytest

from emu.errors import InputError
from emu.host.parallel import QUEUED_PER_JOB, ordered_map


@pytest.mark.parametrize("jobs", [1, 2, 3, None])
def test_answers_come_in_the_order_of_the_items(jobs):
    assert list(ordered_map(abs, range(0, -50, -1), jobs)) == list(range(50))


def test_no_items_give_no_answers():
    assert list(ordered_map(abs, [], 2)) == []


@pytest.mark.parametrize(("items", "jobs"), [([1, 2], 1), ([1], 8)])
def test_one_job_or_one_item_stays_in_this_process(items, jobs):
    assert set(ordered_map(lambda _: os.getpid(), items, jobs)) == {os.getpid()}


def test_items_are_drawn_only_a_little_ahead():
    items = count()
    assert list(islice(ordered_map(abs, items, 2), 5)) == [0, 1, 2, 3, 4]
    assert next(items) <= 5 + 2 * QUEUED_PER_JOB


def test_closing_the_map_stops_busy_workers():
    answers = ordered_map(time.sleep, [0, 3600, 3600, 3600], 2)
    next(answers)
    answers.close()
    assert multiprocessing.active_children() == []


def test_an_exception_in_a_worker_reaches_the_caller():
    with pytest.raises(ValueError, match="seven"):
        list(ordered_map(int, ["6", "seven"], 2))


def test_a_worker_that_dies_is_reported():
    with pytest.raises(InputError, match="worker process died"):
        list(ordered_map(os._exit, [1, 1], 2))


def test_the_workers_temporary_files_do_not_outlast_them():
    folders = list(ordered_map(tempfile.mkdtemp, ["a", "b"], jobs=2))
    assert [Path(folder).exists() for folder in folders] == [False, False]
