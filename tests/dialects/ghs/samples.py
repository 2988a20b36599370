"""The files of one bundle."""

import json

ID = "2026-04-02-rooms"
STATUS, PLAN = f".ghs/plans/{ID}-status.json", f".ghs/plans/{ID}.md"
REVIEW, CONTEXT = f".ghs/plans/{ID}-review.md", f".ghs/plans/{ID}-context.md"
COPY = f"docs/ghs/plans/{ID}.md"

G1 = {"round": 1, "max_rounds": 5}
FLAGS = {"accepted_with_fail": False, "keep_raw_on_success": False}
G2 = G1 | FLAGS | {"max_rounds_breaches": 0}
PORT = G2 | {"plan_id": ID, "codegraph_available": True}
G3 = FLAGS | {"lane": "full", "reject_count": 0, "final_fix_pending": False}
G3 |= {"retry_counts": {"plan": 0, "review": 0, "context_snapshot": 0}}

SECTIONS = "# Rooms\n\n## Goals\n\n## Current state\n\n## Design\n\n## Steps\n\n## Risks\n"
CONTRACT = """\
# Rooms

> SCOPE CONTRACT — frozen at kickoff. Only the user may change it.

## Intent

## Goals

## Non-Goals

## Anti-Goals

## Decisions

## Open Space

## Global Constraints

"""
CARD = """\
### Task 1: List the rooms
- Files: src/rooms.ts, src/list.ts
- Points: Sort by number.
- Anchors:
  - test_order: room 2 comes before room 10
"""


def status(state, variant=G1, without=(), **keys):
    values = {"plan_file": f"{ID}.md", "context_file": f"{ID}-context.md", "status": state}
    values |= variant | {"created_at": "2026-04-02T08:15:00", "updated_at": "2026-04-02T09:40:00"}
    kept = {key: value for key, value in (values | keys).items() if key not in without}
    return json.dumps(kept, indent=2)


def review(verdict, medium=None):
    medium = int(verdict == "FAIL") if medium is None else medium
    found = "".join(f"### Medium #{n + 1}: No paging\n- **Issue**: Slow.\n" for n in range(medium))
    return (
        f"# Review\n\n## Verdict\n{verdict}\n\n> PASS means no blockers; FAIL means some.\n\n"
        f"## Issue Summary\n- Severe: 0 items\n- Medium: {medium} items\n\n"
        f"## Severe Issues\nNone\n\n## Medium Issues\n{found or 'None'}\n"
    )


def bundle(state, variant=G1, verdict="PASS", **keys):
    plan = CONTRACT + CARD if variant is G3 else SECTIONS
    files = {STATUS: status(state, variant, **keys), PLAN: plan, CONTEXT: "# Snapshot\n"}
    files |= {REVIEW: review(verdict)} if verdict else {}
    return files | ({COPY: plan} if state == "approved" else {})
