"""Rules that check reused libraries against the stack snapshot and the framework index."""

import re
from collections.abc import Callable, Iterator, Mapping

from planls.dialects.base.rules import rule
from planls.dialects.paqad.model.document import PaqadPlan, root_of
from planls.dialects.paqad.model.reuse import LibraryClaim, library_claim, not_in
from planls.dialects.paqad.model.schema import Reused
from planls.dialects.paqad.project.json_files import Unusable
from planls.dialects.paqad.project.libraries import (
    Library,
    LibraryIndex,
    library_index,
    locked_versions,
)
from planls.findings import Fix, Problem, Severity
from planls.schema.json_checks import lacks
from planls.syntax.json.edits import add_member, change_to, replace_value
from planls.syntax.json.parser import string, text_of
from planls.syntax.tree import Node, Object
from planls.wording import clip, near_miss, quoted

# `vue@3.5.0`. Authors copy this form from a search's `target`.
_JOINED = re.compile(r"(@?[^@]++)@([0-9][^@]*+)")


def _locked(plan: PaqadPlan) -> Mapping[str, str] | None:
    if not any(plan.doc.reusing.each(library_claim)):
        return None
    versions = plan.files.derive(locked_versions, root_of(plan))
    return None if isinstance(versions, Unusable) else versions


def _index(plan: PaqadPlan) -> LibraryIndex | None:
    if not any(plan.doc.reusing.each(library_claim)):
        return None
    index = plan.files.derive(library_index, root_of(plan))
    return None if isinstance(index, Unusable) else index


@rule("missing-version", Severity.ERROR)
def missing_version(plan: PaqadPlan) -> Iterator[Problem]:
    """An entry with a `package` must give its `version`.

    Wrong:

    ```json
    {"reuse": {"reusing": [{"symbol": "ref", "package": "vue"}]}}
    ```

    Right:

    ```json
    {"reuse": {"reusing": [{"symbol": "ref", "package": "vue", "version": "3.5.0"}]}}
    ```
    """
    for position, _ in plan.doc.reusing.where(_is_unversioned):
        entry = plan.doc.reusing.item(position)
        if isinstance(entry, Object) and (package := string(entry, "package")):
            message = f"The compile refuses {quoted(package.text)} without a `version`. Add "
            if joined := _JOINED.fullmatch(package.text):
                name, version = joined.groups()
                edits = [
                    replace_value(package, name),
                    add_member(plan.text, entry, "version", version),
                ]
                message += f"{quoted(version)} under that key, and leave {quoted(name)} here."
                yield Problem(package.span, message, [Fix("Split off the version", edits, True)])
            elif locked := (_locked(plan) or {}).get(package.text):
                edit = add_member(plan.text, entry, "version", locked)
                fix = Fix(f"Add version {clip(locked)}", [edit], safe=True)
                yield Problem(package.span, f"{message}the locked one, {quoted(locked)}.", [fix])
            else:
                yield Problem(package.span, f"{message}the one that is installed.")


def _is_unversioned(entry: Node) -> bool:
    return string(entry, "package") is not None and lacks(entry, "version", Reused)


def _is_joined(entry: Node) -> bool:
    return _is_unversioned(entry) and _JOINED.fullmatch(text_of(entry, "package")) is not None


@rule("unknown-package", Severity.ERROR)
def unknown_package(plan: PaqadPlan) -> Iterator[Problem]:
    """A reused library must be in the stack snapshot.

    Wrong:

    ```json
    {"reuse": {"reusing": [{"symbol": "ref", "package": "veu", "version": "3.5.0"}]}}
    ```

    ```json .paqad/stack-snapshot.json
    {"packages": [{"name": "vue", "locked_version": "3.5.0"}]}
    ```

    Right:

    ```json
    {"reuse": {"reusing": [{"symbol": "ref", "package": "vue", "version": "3.5.0"}]}}
    ```
    """
    if (locked := _locked(plan)) is not None:
        yield from plan.doc.reusing.problems(_not_installed, locked)


def _not_installed(entry: Node, locked: Mapping[str, str]) -> list[Problem]:
    package = string(entry, "package")
    if package is None or package.text in locked or _is_joined(entry):
        return []
    advice = "Correct the name, or install it and refresh the snapshot."
    return not_in("the stack snapshot", package, near_miss(package.text, locked), advice)


@rule("version-mismatch", Severity.ERROR)
def version_mismatch(plan: PaqadPlan) -> Iterator[Problem]:
    """A library's `version` must be exactly the locked one.

    A range never matches. Where a monorepo has a package twice, the first in the snapshot counts.

    Wrong:

    ```json
    {"reuse": {"reusing": [{"symbol": "ref", "package": "vue", "version": "^3.5.0"}]}}
    ```

    ```json .paqad/stack-snapshot.json
    {"packages": [{"name": "vue", "locked_version": "3.5.0"}]}
    ```

    Right:

    ```json
    {"reuse": {"reusing": [{"symbol": "ref", "package": "vue", "version": "3.5.0"}]}}
    ```
    """
    if locked := _locked(plan):
        yield from plan.doc.reusing.problems(_not_locked, locked)


def _not_locked(entry: Node, locked: Mapping[str, str]) -> list[Problem]:
    package, version = string(entry, "package"), string(entry, "version")
    if not package or not version or locked.get(package.text, version.text) == version.text:
        return []
    message = f"The compile refuses {quoted(version.text)}: the stack snapshot locks "
    if right := locked[package.text]:
        message += f"{quoted(package.text)} at {quoted(right)}. Write that."
        return [Problem(version.span, message, [change_to(version, right, safe=True)])]
    return [Problem(version.span, f"{message}no version of {quoted(package.text)}. Refresh it.")]


@rule("unknown-library-symbol", Severity.ERROR)
def unknown_library_symbol(plan: PaqadPlan) -> Iterator[Problem]:
    """A reused library symbol must be in the framework index.

    A name also matches by its last part, so `Vue.ref` finds `ref`.

    Wrong:

    ```json
    {"reuse": {"reusing": [{"symbol": "useRef", "package": "vue", "version": "3.5.0"}]}}
    ```

    ```json .paqad/indexes/framework-api.json
    {"schema_version": 1, "header": {"schema_version": 1, "generated_at": "2026-04-02"},
     "blocked": [], "packages": [{"package": "vue", "version": "3.5.0", "ecosystem": "node",
       "root": ".", "content_hash": "5e", "sources": [],
       "symbols": [{"name": "ref", "deprecated": false, "kind": "function", "exists": true,
         "message": null, "since": null, "for_removal": false, "provenance": "asserted"}]}]}
    ```

    Right:

    ```json
    {"reuse": {"reusing": [{"symbol": "ref", "package": "vue", "version": "3.5.0"}]}}
    ```
    """
    if index := _index(plan):
        yield from plan.doc.reusing.problems(_in_any_version, _absent, index, _locked(plan))


def _in_any_version(
    entry: Node,
    check: Callable[[LibraryClaim, Library], list[Problem]],
    index: LibraryIndex,
    locked: Mapping[str, str] | None,
) -> list[Problem]:
    """Report a symbol only if it would still be wrong after the version is corrected."""
    claim = library_claim(entry)
    claimed = claim and index.library(claim.package.text, claim.version)
    if not claim or not claimed or not (problems := check(claim, claimed)):
        return []
    right = (locked or {}).get(claim.package.text, claim.version)
    installed = index.library(claim.package.text, right) or claimed
    return problems if installed is claimed else check(claim, installed)


def _absent(claim: LibraryClaim, library: Library) -> list[Problem]:
    if library.find(claim.symbol.text):
        return []
    meant = library.nearest(claim.symbol.text)
    return not_in(quoted(library.label), claim.symbol, meant, "Name something that it exports.")


@rule("deprecated-symbol", Severity.ERROR)
def deprecated_symbol(plan: PaqadPlan) -> Iterator[Problem]:
    """A reused library symbol must not be deprecated.

    Wrong:

    ```json
    {"reuse": {"reusing": [{"symbol": "ref", "package": "vue", "version": "3.5.0"}]}}
    ```

    ```json .paqad/indexes/framework-api.json
    {"schema_version": 1, "header": {"schema_version": 1, "generated_at": "2026-04-02"},
     "blocked": [], "packages": [{"package": "vue", "version": "3.5.0", "ecosystem": "node",
       "root": ".", "content_hash": "5e", "sources": [],
       "symbols": [{"name": "ref", "deprecated": true, "kind": "function", "exists": true,
         "message": null, "since": null, "for_removal": false, "provenance": "asserted"}]}]}
    ```

    Right:

    ```json
    {"reuse": {"reusing": []}}
    ```
    """
    if index := _index(plan):
        yield from plan.doc.reusing.problems(_in_any_version, _deprecated, index, _locked(plan))


def _deprecated(claim: LibraryClaim, library: Library) -> list[Problem]:
    export = library.find(claim.symbol.text)
    if not (export and export.asserted and export.deprecation):
        return []
    message = (
        f"In {quoted(library.label)}, {quoted(export.name)} is deprecated{export.deprecation} "
        "The compile refuses the plan. Reuse what replaces it."
    )
    return [Problem(claim.symbol.span, message)]


@rule("unverifiable-library-symbol", Severity.WARNING)
def unverifiable_library_symbol(plan: PaqadPlan) -> Iterator[Problem]:
    """The framework index should be able to confirm a library symbol.

    It cannot for a package that it does not cover, or for a symbol that is made at run time or
    known only from documentation. The compile warns, and goes on.

    Wrong:

    ```json
    {"reuse": {"reusing": [{"symbol": "map", "package": "ramda", "version": "0.30.0"}]}}
    ```

    ```json .paqad/indexes/framework-api.json
    {"schema_version": 1, "header": {"schema_version": 1, "generated_at": "2026-04-02"},
     "blocked": [], "packages": [{"package": "vue", "version": "3.5.0", "ecosystem": "node",
       "root": ".", "content_hash": "5e", "sources": [],
       "symbols": [{"name": "ref", "deprecated": false, "kind": "function", "exists": true,
         "message": null, "since": null, "for_removal": false, "provenance": "asserted"}]}]}
    ```

    Right:

    ```json
    {"reuse": {"reusing": [{"symbol": "ref", "package": "vue", "version": "3.5.0"}]}}
    ```
    """
    if index := _index(plan):
        yield from plan.doc.reusing.problems(_unverifiable, index, _locked(plan))


def _unverifiable(
    entry: Node, index: LibraryIndex, locked: Mapping[str, str] | None
) -> list[Problem]:
    claim = library_claim(entry)
    if not claim or _is_joined(entry) or (locked is not None and claim.package.text not in locked):
        return []
    symbol, package = claim.symbol, claim.package
    advice = f"so paqad cannot confirm {quoted(symbol.text)}. Check it yourself."
    library = index.library(package.text, claim.version)
    if library is None:
        why = f" ({index.blocked[package.text]})" if package.text in index.blocked else ""
        message = f"The framework index does not cover {quoted(package.text)}{why}, {advice}"
        return [Problem(package.span, message)]
    export = library.find(symbol.text)
    if export is None or export.asserted:
        return []
    return [
        Problem(symbol.span, f"{quoted(library.label)} does not declare it statically, {advice}")
    ]
