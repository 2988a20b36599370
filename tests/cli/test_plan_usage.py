"""Mistakes in calling `planls plan`, and its help."""

import json

import pytest


@pytest.mark.parametrize(("word", "missing"), [("PLAN.md", "ACTION"), ("next", "FILE")])
def test_the_missing_argument_is_named(planls, word, missing):
    assert planls("plan", word).err.endswith(f"required: {missing}\n")


def test_a_misspelt_action_is_corrected_in_either_order(planls):
    assert "`add-task`" in planls("plan", "PLAN.md", "add-tsak").err
    status, out, _ = planls("plan", "add-tsak", "PLAN.md")
    assert (status, "`add-task`" in json.loads(out)["message"]) == (1, True)


def test_an_action_has_its_own_help(planls):
    assert "[PHASE] TASK" in planls("plan", "get-task-status", "--help").out
