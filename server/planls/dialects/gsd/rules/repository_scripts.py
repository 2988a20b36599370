"""The rule for the package scripts that a plan's checks run."""

import re
from collections.abc import Iterator
from pathlib import Path

from planls.dialects.base.rules import rule
from planls.dialects.gsd.layout import place_of
from planls.dialects.gsd.model.document import GsdPlan
from planls.dialects.gsd.model.repository_scripts import ScriptCall, scripts_of
from planls.dialects.gsd.project.repository_files import checked_root
from planls.dialects.gsd.project.repository_plans import PlannedWork, Schedule
from planls.findings import Fix, Problem, Severity
from planls.repo.manifests import MANIFEST, Manifest, any_manifest_may_define, nearest_manifest
from planls.repo.tree import join
from planls.text import Edit
from planls.wording import clip, near_miss, one_of, quoted

# npm runs these even when the manifest does not define them.
_BUILT_IN = ("env", "restart")
_PLAIN_NAME = re.compile(r"\w[\w:./-]*")
_MOST_FIXES = 3


@rule("unknown-script", Severity.WARNING)
def unknown_script(plan: GsdPlan) -> Iterator[Problem]:
    """A script that `<verify>` runs must be defined in `package.json`.

    Otherwise the check fails however well the task was done. This covers `npm run`, `pnpm run` and
    `npm test`, and follows `cd` and `--prefix`. It is silent if this plan or an earlier one changes
    the manifest, or if another `package.json` in the repository defines the script.

    If a script has a similar name, the fix changes the call to that one.

    Wrong:

    ```markdown
    <task><verify>npm run typecheck</verify></task>
    ```

    ```json package.json
    {"scripts": {"type-check": "tsc --noEmit"}}
    ```

    Right:

    ```markdown
    <task><verify>npm run type-check</verify></task>
    ```
    """
    root = plan.files.derive(checked_root, plan.path)
    if root is None:
        return
    calls: dict[tuple[str, str], list[ScriptCall]] = {}
    for block in plan.doc.tasks:
        for call in block.derive(scripts_of) if not block.value.is_checkpoint else ():
            shifted = call._replace(span=call.span.shift(block.offset))
            calls.setdefault((call.folder, call.name), []).append(shifted)
    work, reported = PlannedWork(plan.doc), set(_BUILT_IN)
    for (folder, name), found in calls.items():
        manifest = plan.files.derive(nearest_manifest, root, folder)
        if manifest is None or name in manifest.scripts or name in reported:
            continue
        paths = (manifest.path, join(folder, MANIFEST))
        if not (_changes_manifest(work, paths) or _may_be_defined(plan, root, paths, name)):
            reported.add(name)
            yield _problem(manifest, found)


def _may_be_defined(plan: GsdPlan, root: Path, manifests: tuple[str, ...], name: str) -> bool:
    """Whether an earlier plan may add the script, or the call may be meant for another package."""
    schedule = Schedule(plan.files, place_of(plan.path))
    return schedule.any_earlier(_changes_manifest, manifests) or plan.files.derive(
        any_manifest_may_define, root, name
    )


def _changes_manifest(work: PlannedWork, paths: tuple[str, ...]) -> bool:
    return any(map(work.declares, paths)) or MANIFEST in work.actions


def _similar(name: str, scripts: list[str]) -> list[str]:
    """A misspelling first, then the names that have more or fewer parts, such as `test:unit`."""
    parts = set(re.split(r"[:_-]", name))
    split = ((script, set(re.split(r"[:_-]", script))) for script in scripts)
    related = [script for script, others in split if parts <= others or others <= parts]
    return list(dict.fromkeys(filter(None, [near_miss(name, scripts), *related])))


def _problem(manifest: Manifest, calls: list[ScriptCall]) -> Problem:
    name = calls[0].name
    scripts = [script for script in manifest.scripts if _PLAIN_NAME.fullmatch(script)]
    similar = _similar(name, scripts)[:_MOST_FIXES]
    choices = f", or use {one_of(map(quoted, similar or scripts))}" if scripts else ""
    fixes = [
        Fix(f"Change to {new}", [Edit(c.span, "run " * c.is_shorthand + new) for c in calls])
        for new in similar
    ]
    return Problem(
        calls[0].span,
        f"{clip(manifest.path, 200)} has no script {quoted(name)}, so this check cannot pass. "
        f"Add the script{choices}.",
        fixes,
    )
