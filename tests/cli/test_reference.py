"""`planls explain` and `planls schema`."""

from planls import dialects
from planls.engine.rule_registry import catalogue, rule_names


def test_explain_lists_every_rule(planls):
    assert [line.split()[0] for line in planls("explain").out.splitlines()] == rule_names()


def test_explain_gives_each_dialects_manual_or_one(planls):
    gsd, emoji = (
        catalogue()["dependency-cycle"][n].manual.split("\n")[0] for n in ("gsd", "emoji")
    )
    both = planls("explain", "dependency-cycle").out
    assert (gsd in both, emoji in both) == (True, True)
    assert "in gsd" not in planls("explain", "dependency-cycle", "--dialect", "emoji").out


def test_explain_suggests_the_nearest_rule(planls):
    status, _, err = planls("explain", "wave-mismach")
    assert (status, "Did you mean `wave-mismatch`?" in err) == (2, True)


def test_schema_prints_each_that_it_lists(planls):
    names = planls("schema").out.split()
    assert names == [
        *(n for each in dialects.NAMES for n in dialects.load(each).schemas()),
        "settings",
    ]
    for name in names:
        assert planls("schema", name).json["$schema"].startswith("https://json-schema.org/")


def test_the_settings_schema_has_the_files_own_keys(planls):
    schema = planls("schema", "settings").json
    assert "per-path-ignores" in schema["properties"]
    assert schema["additionalProperties"] is False


def test_schema_offers_the_nearest_name_first(planls):
    status, _, err = planls("schema", "setings")
    assert (status, "Choose settings" in err) == (2, True)
