"""Small Spec Kit features."""

TASKS, SPEC, PLAN = (f"specs/001-cart/{name}.md" for name in ("tasks", "spec", "plan"))

SPEC_TEXT = """\
# Feature Specification: Cart

### User Story 1 - See the total (Priority: P1)

### User Story 2 - Use a coupon (Priority: P2)

## Requirements

- **FR-001**: The cart MUST show its total.
- **FR-002**: The cart MUST accept a coupon.
"""


def lines(*tasks):
    """A line that begins with an id is given an open box."""
    return "".join(f"- [ ] {line}\n" if line[:2] == "T0" else f"{line}\n" for line in tasks)


def feature(*tasks, spec=SPEC_TEXT, plan=None):
    return {TASKS: lines(*tasks), SPEC: spec} | ({PLAN: plan} if plan else {})
