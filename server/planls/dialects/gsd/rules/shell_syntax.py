"""The rule for `<automated>` commands that the shell cannot parse."""

import re
from collections.abc import Iterator

from planls.dialects.base.rules import rule
from planls.dialects.gsd.model.document import GsdPlan
from planls.dialects.gsd.model.prose import Prose
from planls.dialects.gsd.model.shell import script_in, tag_contents
from planls.dialects.gsd.model.shell_quotes import find_unclosed
from planls.dialects.gsd.model.tasks import Task
from planls.findings import Problem, Severity
from planls.syntax.blocks import in_each
from planls.text import Span, line_around

_PROSE = r"^[ \t]*+(?:[-*] |\d+\. )?[(\[*]*+(?:[A-Z][A-Za-z'/-]*+(?=[ \t:,.*])|[^\x00-\x7f])"
_NESTED_TAG = r"^[ \t]*+</?[a-z][\w-]*+>|</[\w-]++>[ \t]*+\r?$"
_POWERSHELL = (
    r"\b(?i:pwsh|powershell)\b|\$env:|\$LASTEXITCODE"
    r"|\b(?:Get|Set|New|Test|Select|Where|ForEach|Write|Invoke|Out|Measure|Remove)-[A-Z][a-z]"
)
_NOT_BASH = re.compile(f"{_PROSE}|{_NESTED_TAG}|{_POWERSHELL}", re.MULTILINE)


def _unparsable(block: Task | Prose) -> Iterator[Problem]:
    for content in tag_contents(block.tags, ("automated",)):
        script = script_in(block.text, content)
        command = script.of(block.text)
        if (opener := find_unclosed(command)) and not _NOT_BASH.search(command):
            line_end = line_around(command, opener.offset).end
            yield Problem(
                Span(opener.offset, line_end).shift(script.start),
                f"A `{opener.text}` in this command is never closed, so the shell cannot run the "
                "check. Close it, or escape it if it is meant literally.",
            )


@rule("invalid-shell", Severity.WARNING)
def invalid_shell(plan: GsdPlan) -> Iterator[Problem]:
    """An `<automated>` command must close every `'`, `"` and `$(`.

    Otherwise bash stops with a syntax error, and the check fails whatever the task did. Entities
    such as `&quot;` are decoded first. Prose, `MISSING` placeholders, nested tags and PowerShell
    are not checked. planls reads the command and never runs it.

    Wrong:

    ```markdown
    <task><verify><automated>grep -q "sumCart src/cart.ts</automated></verify></task>
    ```

    Right:

    ```markdown
    <task><verify><automated>grep -q "sumCart" src/cart.ts</automated></verify></task>
    ```
    """
    yield from in_each(plan.doc.tasks, _unparsable)
    yield from in_each(plan.doc.prose, _unparsable)
