"""Whether GSD's verifier can use what `must_haves` says."""

from collections.abc import Iterator
from functools import lru_cache

from planls.dialects.gsd.filepaths import is_file_path, normalise
from planls.dialects.gsd.header import Header
from planls.dialects.gsd.parse import GsdPlan
from planls.dialects.gsd.rules.files import declares
from planls.dialects.rules import rule
from planls.findings import Problem, Severity
from planls.limits import MAX_FINDINGS_PER_RULE
from planls.syntax.tree import Object, Scalar
from planls.wording import clip, counted, quoted

_LONGEST_PATTERN = 512


def _values(header: Header, section: str, *keys: str) -> Iterator[list[Scalar]]:
    """For each object in a section, its texts under these keys."""
    for item in header.must_have(section):
        if isinstance(item, Object):
            yield [
                value for key in keys if isinstance(value := item.get(key), Scalar) and value.text
            ]


@lru_cache(maxsize=512)
def _refusal(pattern: str) -> str | None:
    if len(pattern) > _LONGEST_PATTERN:
        return f"it is longer than {_LONGEST_PATTERN} characters"
    import re2  # GSD's own engine. Python's takes more, such as look-around.

    options = re2.Options()
    options.log_errors = False
    try:
        re2.compile(pattern.encode(errors="replace"), options)
    except re2.error as error:
        reason = error.args[0]
        return clip(reason.decode(errors="replace") if isinstance(reason, bytes) else reason)
    return None


def _bad_patterns(header: Header) -> Iterator[Problem]:
    for patterns in _values(header, "key_links", "pattern"):
        for pattern in patterns:
            if reason := _refusal(pattern.text):
                yield Problem(
                    pattern.span,
                    f"RE2 refuses this pattern ({reason}), so GSD can never verify the link. "
                    "Escape literal brackets, and use no look-around or back-reference.",
                )


@rule("invalid-link-pattern", Severity.WARNING)
def invalid_link_pattern(plan: GsdPlan) -> list[Problem]:
    """A key link's `pattern` must be an RE2 expression of at most 512 characters.

    RE2 has no look-around and no back-references. The pattern is compiled, never matched.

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
    return plan.doc.header.problems(_bad_patterns)


def _unverifiable(header: Header) -> Iterator[Problem]:
    items = (item for name in ("artifacts", "key_links") for item in header.must_have(name))
    found = [item for item in items if isinstance(item, Scalar)]
    for ends in _values(header, "key_links", "from", "to"):
        found += [end for end in ends if not is_file_path(end.text.strip())][:1]
    if found:
        first = min(found, key=lambda scalar: scalar.span)
        yield Problem(
            first.span,
            f"GSD cannot verify {counted(len(found), 'entry', 'entries')} of `must_haves` by "
            "itself, from this one on. Give each artifact a `path`, and each link a file in `from` "
            "and `to`.",
        )


@rule("unverifiable-must-have", Severity.HINT)
def unverifiable_must_have(plan: GsdPlan) -> list[Problem]:
    """Artifacts and key links should name files.

    GSD checks those by itself, and leaves prose to an agent's opinion. It is reported once a plan.

    Wrong:

    ```markdown
    ---
    must_haves:
      artifacts: [A module that sums the cart]
    ---
    ```

    Right:

    ```markdown
    ---
    must_haves:
      artifacts: [{path: src/cart.ts}]
    ---
    ```
    """
    return plan.doc.header.problems(_unverifiable)


def _undeclared(header: Header) -> list[list[Scalar]]:
    """The artifacts and links that name only files, and none that the frontmatter lists."""
    groups = (*_values(header, "artifacts", "path"), *_values(header, "key_links", "from", "to"))
    files = (ends for ends in groups if ends and all(is_file_path(end.text) for end in ends))
    return [ends for ends in files if not any(declares(header, normalise(e.text)) for e in ends)]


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
            yield Problem(ends[0].span, f"{message} Add it to a task, or drop the entry.")
            return
