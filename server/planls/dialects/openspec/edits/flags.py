"""Sets a flag in a change's `.openspec.yaml`."""

from planls.dialects.openspec.layout import METADATA
from planls.dialects.openspec.project.change import Change
from planls.findings import CreateFile, Fix
from planls.text import Edit, indent_at, insert, line_around


def set_flag_fixes(change: Change, flag: str) -> list[Fix]:
    """None where the file is invalid, because the flag would not count."""
    path, title = change.folder / METADATA, f"Set `{flag}: true` in {METADATA}"
    metadata = change.metadata
    if metadata is None:
        text = f"schema: {change.schema}\n{flag}: true\n"
        return [] if change.files.kind(path) else [Fix(title, [CreateFile(path, text)])]
    if change.invalid_metadata:
        return []
    text, root = metadata.source.text, metadata.root
    first = root.entries[0].span.start
    if entry := root.entry(flag):
        edit = Edit(entry.value.span, "true", path)
    elif root.flow:
        edit = insert(first, f"{flag}: true, ", path)
    else:
        end = line_around(text, root.entries[-1].span.trimmed(text).end).end
        edit = insert(end, f"\n{indent_at(text, first)}{flag}: true", path)
    return [Fix(title, [edit])]
