"""Works out from a file's path which bundle it belongs to, and its role there."""

import re
from enum import Enum
from pathlib import Path
from typing import NamedTuple

from planls.workspace import Workspace

WORKING = (".ghs", "plans")
PUBLISHED = ("docs", "ghs", "plans")

_RAW = re.compile(r"\.raw(?:\.|_retry)")


class Role(Enum):
    """A file's part in its bundle, by what follows the bundle's id in its name."""

    STATUS = "-status.json"
    CONTEXT = "-context.md"
    REVIEW = "-review.md"
    PLAN = ".md"


class BundlePlace(NamedTuple):
    id: str
    role: Role | None
    """None for another Markdown file in the bundle's folder."""
    folder: Path
    """The `.ghs/plans` folder."""
    project: Path | None

    def path(self, role: Role) -> Path:
        return self.folder / f"{self.id}{role.value}"

    @property
    def copy(self) -> Path | None:
        """Where the plan is published when it is approved."""
        return self.project and self.project.joinpath(*PUBLISHED, f"{self.id}.md")


def is_bundle_path(path: Path) -> bool:
    name, folders = path.name, path.parts[:-1]
    if _RAW.search(name):
        return False  # An agent's raw output, where delimiters are expected.
    if folders[-2:] == WORKING:
        return name.endswith((Role.PLAN.value, Role.STATUS.value))
    return folders[-3:] == PUBLISHED and name.endswith(Role.PLAN.value)


def place_of(files: Workspace, path: Path) -> BundlePlace:
    folder, stem = path.parent, path.stem
    if folder.parts[-3:] == PUBLISHED:
        project = folder.parents[2]
        return BundlePlace(stem, Role.PLAN, project.joinpath(*WORKING), project)
    place = BundlePlace(
        stem, Role.PLAN, folder, folder.parents[1] if folder.parts[-2:] == WORKING else None
    )
    if path.suffix == ".json":
        return place._replace(id=stem.removesuffix("-status"), role=Role.STATUS)
    if files.kind(place.path(Role.STATUS)):
        return place  # Even if its slug ends in `-review`.
    for role in Role.CONTEXT, Role.REVIEW:
        if path.name.endswith(role.value):
            return place._replace(id=path.name.removesuffix(role.value), role=role)
    shorter = (place._replace(id=stem[: cut.start()]) for cut in re.finditer("[-.]", stem))
    owner = next((other for other in shorter if files.kind(other.path(Role.STATUS))), None)
    return owner._replace(role=None) if owner else place


def names_of(place: BundlePlace) -> dict[str, str]:
    """The values that a status file's own name dictates, by key."""
    roles = {"plan_file": Role.PLAN, "context_file": Role.CONTEXT, "review_file": Role.REVIEW}
    return {key: place.path(role).name for key, role in roles.items()} | {"plan_id": place.id}
