"""One mistake in a sound OpenSpec change, for `properties/test_safe_fixes.py`."""

from tests.dialects.openspec import samples as s
from tests.dialects.properties.mistake import one_file_broken, variations

SOUND = s.shop(
    s.renamed("Cart total", "Amount due"),
    s.section("REMOVED", "- `### Requirement: Gift card`\n", "<!-- keep -->\n"),
    s.modified(s.total(name="Amount due"), s.requirement("Gift wrap", text="It MUST be free.")),
    s.added(s.TAX),
    main=s.main_spec(s.TOTAL, s.WRAP, s.requirement("Gift card"), s.requirement("Gift cart")),
)
IN_DELTA = [
    (
        r"(?<=Requirement: )(Cart|Gift|Tax) (\w+)",
        [lambda name: name[0].upper(), r"\1  \2", "\\1\xa0\\2", r"\1 \2s", r"\2", "gift wrap"],
    ),
    (r"Amount due(?=\n)", ["amount due", "Cart total", "cart total"]),
    (r"#### Scenario: (.*)", [r"**Scenario: \1**", r"### Scenario: \1", r"#### Scenario: \1s"]),
    (r"(?m)^- (FROM|TO):.*\n", [""]),
    (r"## (ADDED|MODIFIED) ", ["## ", "## ADDED ", "## MODIFIED "]),
]
MISTAKES = one_file_broken(SOUND, {s.DELTA: variations(SOUND[s.DELTA], IN_DELTA)})


def meaning(project):
    return [project.read(name) for name in SOUND]
