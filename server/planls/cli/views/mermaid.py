"""Overviews as a Mermaid flowchart."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from planls.cli.console import Console, printable
from planls.dialects.base.overview import Overview, Part, State
from planls.engine.overviews import every_part
from planls.wording import all_of, clip

_FILLS = {
    State.READY: "#ddf4ff",
    State.WAITING: "#f6f8fa",
    State.RUNNING: "#b6e3ff",
    State.QUESTION: "#fff8c5",
    State.BLOCKED: "#ffebe9",
    State.FAILED: "#ffcecb",
    State.HALTED: "#ffcecb",
    State.UNCONFIRMED: "#fff8c5",
    State.DONE: "#dafbe1",
    State.SUPERSEDED: "#d0d7de",
}
# Mermaid reads HTML, Markdown, maths, icons and directives in a label, so these are escaped.
_SYNTAX = re.compile(r"[^A-Za-z0-9 .,/'()?\-\u00a1-\U0010ffff]|[\ufb02\u00b0\u00b6]")
_LONGEST_LABEL = 60


def lines(console: Console, overviews: Sequence[Overview], note: str) -> list[str]:
    nodes = {overview.path: f"u{number}" for number, overview in enumerate(overviews)}
    body = [line for overview in overviews for line in _overview(overview, nodes[overview.path])]
    for overview in overviews:
        for path in overview.depends_on:
            if path not in nodes:  # It is finished, or is outside what was asked for.
                nodes[path] = f"u{len(nodes)}"
                body.append(f"{nodes[path]}[{_label('/'.join(path.parts[-2:]))}]")
            body.append(f"{nodes[path]} --> {nodes[overview.path]}")
    if note:
        body.append(f"note[{_label(note, length=len(note))}]")
    used = {part.state for overview in overviews for part in every_part(overview.parts)}
    used |= {overview.state for overview in overviews if not overview.parts}
    body += [f"classDef {s} fill:{fill},color:#1f2328" for s, fill in _FILLS.items() if s in used]
    return ["flowchart LR", *(f"  {line}" for line in body)]


def _overview(overview: Overview, node: str) -> Iterator[str]:
    progress = f" ({overview.progress})" if overview.progress else ""
    label = _label(clip(overview.title, _LONGEST_LABEL) + progress, length=2 * _LONGEST_LABEL)
    if not overview.parts:
        yield f"{node}[{label}]{_class(overview.state)}"
        return
    parts = list(every_part(overview.parts))
    names = {id(part): f"{node}p{number}" for number, part in enumerate(parts)}
    by_id = {part.id: names[id(part)] for part in parts}
    yield from _group(node, label, overview.parts, names)
    for part in parts:
        yield from (f"{by_id[on]} --> {names[id(part)]}" for on in part.depends_on if on in by_id)
    for conflict in overview.conflicts:
        label = _label(f"conflict in {all_of(conflict.paths)}")
        involved = (by_id[name] for name in conflict.ids if name in by_id)
        yield from (f"{one} -. {label} .- {other}" for one, other in pairwise(involved))


def _group(node: str, label: str, parts: Sequence[Part], names: dict[int, str]) -> Iterator[str]:
    yield f"subgraph {node}[{label}]"
    yield "  direction LR"
    for part in parts:
        name = names[id(part)]
        if part.parts:
            inner = _group(name, _label(f"{part.id} {part.title}"), part.parts, names)
            yield from (f"  {line}" for line in inner)
        else:
            wave = "" if part.wave is None else f"wave {part.wave}"
            state = ", ".join(filter(None, [wave, part.state]))
            label = _label(part.id, part.title, state, part.reason)
            yield f"  {name}[{label}]{_class(part.state)}"
    yield "end"


def _class(state: State | None) -> str:
    return f":::{state}" if state else ""


def _label(*rows: str, length: int = _LONGEST_LABEL) -> str:
    plain = (printable(clip(row, length)) for row in rows if row.strip())
    escaped = (_SYNTAX.sub(lambda found: f"#{ord(found[0])};", row) for row in plain)
    return '"' + ("<br>".join(escaped) or " ") + '"'
