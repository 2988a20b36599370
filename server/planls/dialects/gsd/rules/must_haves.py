"""Rules for `must_haves` entries that GSD's verifier cannot use."""

from collections.abc import Iterator
from dataclasses import replace

from planls.dialects.base.rules import rule
from planls.dialects.gsd.layout import place_of
from planls.dialects.gsd.model.document import GsdPlan
from planls.dialects.gsd.model.frontmatter import Header, must_have_items
from planls.dialects.gsd.model.link_patterns import pattern_error
from planls.dialects.gsd.rules.files import declares
from planls.dialects.kit.paths import resolve
from planls.findings import Fix, Problem, Severity
from planls.limits import MAX_FINDINGS_PER_RULE
from planls.repo.paths import has_note, is_absolute, is_file_path, is_glob, normalise
from planls.syntax.blocks import Block, in_each
from planls.syntax.tree import Node, Object, Scalar
from planls.syntax.yaml.edits import set_scalar
from planls.syntax.yaml.frontmatter import Fragment
from planls.wording import quoted
from planls.workspace import Kind

_MOST_ARTIFACTS = 1_000


def _blocks(header: Header) -> list[Block[Fragment]]:
    """The block of the `must_haves` key, if any. With duplicate keys, GSD uses the last."""
    return header.by_name.get("must_haves", [])[-1:]


def _items(fragment: Fragment, section: str) -> list[Node]:
    values = [entry.value for entry in fragment.entries if entry.name == "must_haves"]
    return must_have_items(values[-1], section) if values else []


def _values(fragment: Fragment, section: str, *keys: str) -> Iterator[list[Scalar]]:
    """For each object in a section, its texts under these keys."""
    for item in _items(fragment, section):
        if isinstance(item, Object):
            yield [
                value for key in keys if isinstance(value := item.get(key), Scalar) and value.text
            ]


def _bad_patterns(fragment: Fragment) -> Iterator[Problem]:
    for patterns in _values(fragment, "key_links", "pattern"):
        for pattern in patterns:
            if reason := pattern_error(pattern.text):
                yield Problem(
                    pattern.span,
                    f"GSD cannot compile this pattern, so it can never verify the link: {reason}.",
                )


@rule("invalid-link-pattern", Severity.WARNING)
def invalid_link_pattern(plan: GsdPlan) -> Iterator[Problem]:
    """A key link's `pattern` must be an RE2 expression of at most 512 characters.

    RE2 has no look-around and no back-references, and a literal bracket needs a backslash. GSD
    also accepts JavaScript's Unicode escapes and named groups.

    Wrong:

    ```markdown
    ---
    must_haves:
      key_links: [{from: a.ts, to: b.ts, pattern: "sumCart("}]
    ---
    ```

    Right:

    ```markdown
    ---
    must_haves:
      key_links: [{from: a.ts, to: b.ts, pattern: "sumCart[(]"}]
    ---
    ```
    """
    return in_each(_blocks(plan.doc.header), _bad_patterns)


def _unverifiable(fragment: Fragment) -> Iterator[Problem]:
    items = (item for name in ("artifacts", "key_links") for item in _items(fragment, name))
    found = [item for item in items if isinstance(item, Scalar)]
    for ends in _values(fragment, "key_links", "from", "to"):
        found += [end for end in ends if not is_file_path(end.text.strip())][:1]
    for scalar in found:
        yield Problem(
            scalar.span,
            "GSD cannot check this entry by itself. Give each artifact a `path`, and each link a "
            "file in `from` and `to`.",
            off_by_default=True,
            once_per_file=True,
        )


def _artifact_paths(header: Header) -> list[Scalar]:
    return [
        replace(path, span=path.span.shift(block.offset))
        for block in _blocks(header)
        for paths in _values(block.value, "artifacts", "path")
        for path in paths
    ]


def _folders(plan: GsdPlan) -> Iterator[Problem]:
    """Artifacts that are folders now, or will be once the plan has run."""
    header, root = plan.doc.header, place_of(plan.path).project
    for scalar in header.derive(_artifact_paths)[:_MOST_ARTIFACTS]:
        path = normalise(scalar.text)
        if not path or is_glob(path) or is_absolute(path) or has_note(scalar.text):
            continue
        inside = [
            file
            for file in header.folders.get(path, ())
            if is_file_path(file) and not header.files[file].deleted
        ]
        on_disk = root is not None and plan.files.kind(resolve(root, path)) is Kind.FOLDER
        if inside or on_disk or scalar.text.endswith("/"):
            yield Problem(
                scalar.span,
                f"{quoted(scalar.text)} is a folder, and GSD's artifact check crashes when it "
                "tries to read one. Name a file in it.",
                [Fix(f"Change to {file}", [set_scalar(scalar, file)]) for file in inside[:5]],
                severity=Severity.WARNING,
            )


@rule("unverifiable-must-have", Severity.HINT)
def unverifiable_must_have(plan: GsdPlan) -> Iterator[Problem]:
    """Artifacts and key links should name files.

    An artifact whose `path` is a folder is a warning, since GSD's artifact check crashes on it.

    GSD checks files by itself, and leaves prose to an agent's opinion. An entry in prose is a hint,
    reported once a plan. Most plans have one, so the hint is off by default: it shows when
    `--select` names the rule, when the settings give the rule a level, or under `--strict`.

    Wrong:

    ```markdown
    ---
    must_haves:
      artifacts: [{path: src/cart/}]
    ---
    ```

    Right:

    ```markdown
    ---
    must_haves:
      artifacts: [{path: src/cart/total.ts}]
    ---
    ```
    """
    yield from _folders(plan)
    yield from in_each(_blocks(plan.doc.header), _unverifiable)


def _undeclared(header: Header) -> list[list[Scalar]]:
    """The artifacts and links that name only files, and none that the frontmatter lists."""
    return [
        [replace(end, span=end.span.shift(block.offset)) for end in ends]
        for block in _blocks(header)
        for section, keys in (("artifacts", ["path"]), ("key_links", ["from", "to"]))
        for ends in _values(block.value, section, *keys)
        if ends
        and not any(end.text in header.files for end in ends)
        and all(is_file_path(end.text) for end in ends)
        and not any(declares(header, normalise(end.text)) for end in ends)
    ]


@rule("unplanned-must-have", Severity.HINT)
def unplanned_must_have(plan: GsdPlan) -> Iterator[Problem]:
    """Some task should touch each artifact, and one end of each key link.

    Otherwise the plan promises what nothing in it builds. It is reported once a plan.

    Wrong:

    ```markdown
    ---
    must_haves:
      artifacts: [{path: src/tax.ts}]
    ---
    <task><files>src/cart.ts</files></task>
    ```

    Right:

    ```markdown
    ---
    must_haves:
      artifacts: [{path: src/tax.ts}]
    ---
    <task><files>src/tax.ts</files></task>
    ```
    """
    header = plan.doc.header
    for ends in header.derive(_undeclared)[:MAX_FINDINGS_PER_RULE] if plan.doc.tasks else ():
        names = [normalise(end.text).rpartition("/")[2] for end in ends]
        if not any(plan.text.find(name, header.bounds.end) >= 0 for name in names):
            message = f"No task touches {quoted(ends[0].text)}, so nothing here builds it."
            advice = "Add it to a task, or remove the entry."
            yield Problem(ends[0].span, f"{message} {advice}", once_per_file=True)
