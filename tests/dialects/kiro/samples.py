"""Small Kiro specs."""

FOLDER = ".kiro/specs/cart"
TASKS, REQUIREMENTS = f"{FOLDER}/tasks.md", f"{FOLDER}/requirements.md"

REQUIREMENTS_TEXT = """\
# Requirements Document

### Requirement 1: Totals

#### Acceptance Criteria

1. The cart SHALL show the total
2. An empty cart SHALL show zero
3. The total SHALL be rounded

### Requirement 2: Coupons

1. A coupon SHALL lower the total
"""


def lines(*texts):
    return "".join(f"{text}\n" for text in texts)


def spec(*tasks, requirements=REQUIREMENTS_TEXT):
    return {TASKS: lines(*tasks), REQUIREMENTS: requirements}


def fence(json):
    return f"\n## Task Dependency Graph\n\n```json\n{json}\n```"


def graph(*waves):
    """Each wave is its task numbers, with spaces between them."""
    listed = (", ".join(f'"{id}"' for id in wave.split()) for wave in waves)
    rows = ",\n".join(f'  {{ "id": {n}, "tasks": [{ids}] }}' for n, ids in enumerate(listed))
    return fence(f'{{ "waves": [\n{rows}\n] }}')
