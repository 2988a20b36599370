"""A shop whose `cart` spec has two requirements, and parts to build its changes from."""

MAIN = "openspec/specs/cart/spec.md"
CHANGE = "openspec/changes/add-tax"
DELTA = f"{CHANGE}/specs/cart/spec.md"
OTHER_DELTA = "openspec/changes/add-coupons/specs/cart/spec.md"
TASKS, PROPOSAL, METADATA = (f"{CHANGE}/{n}" for n in ("tasks.md", "proposal.md", ".openspec.yaml"))
ARCHIVED = "openspec/changes/archive/2026-01-05-old"


def scenario(name):
    return f"#### Scenario: {name}\n- **THEN** it works\n"


def requirement(name, *scenarios, text="It SHALL work."):
    return "\n".join([f"### Requirement: {name}\n{text}\n", *map(scenario, scenarios or ["Any"])])


def section(operation, *parts):
    return "\n".join([f"## {operation} Requirements\n", *parts])


def added(*parts):
    return section("ADDED", *parts)


def modified(*parts):
    return section("MODIFIED", *parts)


def removed(*names):
    return section("REMOVED", *(f"### Requirement: {name}\n" for name in names))


def renamed(old, new):
    return section("RENAMED", f"- FROM: `### Requirement: {old}`\n- TO: `### Requirement: {new}`\n")


def main_spec(*parts):
    return "\n".join(["# cart\n\n## Purpose\nThe cart.\n\n## Requirements\n", *parts])


TOTAL = requirement("Cart total", "One line", "Empty cart")
WRAP = requirement("Gift wrap")
TAX = requirement("Tax line")
MAIN_TEXT = main_spec(TOTAL, WRAP)


def total(*more, name="Cart total", text="It SHALL add tax."):
    """A block that may replace `TOTAL`."""
    return requirement(name, "One line", "Empty cart", *more, text=text)


def shop(*sections, main=MAIN_TEXT, other=None):
    files = {DELTA: "\n".join(sections), MAIN: main, OTHER_DELTA: other}
    return {name: text for name, text in files.items() if text is not None}


def fixes(project, name=DELTA):
    """Those of a file's findings, by title."""
    return {fix.title: fix for d in project.checked(name).diagnostics for fix in d.problem.fixes}


def after_fix(project, title, name=DELTA):
    project.apply(fixes(project, name)[title].changes(), name)
    return project.read(name)


def message(project, name=DELTA):
    [finding] = project.findings(name)
    return finding.message
