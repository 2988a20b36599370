"""Slips in calling `planls plan`."""


def test_the_action_before_the_file_is_told_the_order(planls):
    message = "planls: error: The file comes first: `planls plan FILE next`.\n"
    assert planls("plan", "next", "PLAN.md") == (1, "", message)


def test_a_missing_action_is_all_that_is_asked_for(planls):
    assert planls("plan", "PLAN.md").err.endswith("required: ACTION\n")
