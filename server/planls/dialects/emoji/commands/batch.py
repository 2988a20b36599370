"""`batch`: several actions from one list of lines or JSON array, on one plan or several."""

import json
import shlex
from pathlib import Path

from planls.dialects.emoji.commands.replies import json_reply
from planls.dialects.emoji.commands.request import RefusalError, ReplyStyle
from planls.dialects.emoji.commands.run import Call, Runner
from planls.text import LINE_END


def run_batch(runner: Runner, file: str, text: str) -> dict[str, object]:
    """Run the steps in order. A failed write stops the batch, and earlier steps stay saved."""
    parse = _json_steps if text.lstrip().startswith(("[", "{")) else _line_steps
    results: list[dict[str, object]] = []
    failed = False
    for step in parse(text, file):
        if failed:
            message = "Skipped because an earlier step failed"
            results.append({"status": "skipped", "command": step.action, "message": message})
            continue
        outcome = runner.run(step, ReplyStyle.JSON)
        results.append(json_reply(outcome) | {"path": str(outcome.path)})
        failed = outcome.result.status == "error" and not step.action.startswith("get-")
    message = "A step failed" if failed else f"Ran {len(results)} step(s)"
    status = "error" if failed else "success"
    return {
        "status": status,
        "command": "batch",
        "message": message,
        "results": results,
        "path": file,
    }


def _step_file(default: str, written: str | None) -> str:
    """A step's own path starts from the folder of the batch's plan."""
    return str(Path(default).parent / written) if written else default


def _line_steps(text: str, file: str) -> list[Call]:
    steps = []
    for number, line in enumerate(LINE_END.split(text), 1):
        if not line.strip() or line.lstrip().startswith("#"):
            continue
        lexer = shlex.shlex(line, posix=True)
        # As in the script, `#` and `\\` are ordinary characters within a line.
        lexer.whitespace_split, lexer.commenters, lexer.escape = True, "", ""
        try:
            action, *words = lexer
        except ValueError:
            raise RefusalError(
                f"line {number} of the batch has a quote that is not closed"
            ) from None
        has_path = words and words[-1].startswith("@") and not _is_quoted_title(line, words[-1])
        path = words.pop()[1:] if has_path else None
        steps.append(Call(action, _step_file(file, path), words))
    return steps


def _is_quoted_title(line: str, word: str) -> bool:
    """Whether a last word that begins with `@` is a title such as "@types update", not a path."""
    is_quoted = line.rstrip().endswith((f'"{word}"', f"'{word}'"))
    return is_quoted and not word.lower().endswith(".md")


def _json_steps(text: str, file: str) -> list[Call]:
    try:
        items = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise RefusalError(f"the batch is not valid JSON: {error}") from None
    if not isinstance(items, list):
        raise RefusalError("a JSON batch must be an array of steps")
    steps = []
    for number, item in enumerate(items, 1):
        match {"args": [], "plan_path": None} | item if isinstance(item, dict) else None:
            case {"command": str(action), "args": [*words], "plan_path": str() | None as path} if (
                all(isinstance(word, str) for word in words)
            ):
                steps.append(Call(action, _step_file(file, path), words))
            case _:
                raise RefusalError(
                    f"step {number} of the batch must be an object with `command`, "
                    "and may have `args` (an array of strings) and `plan_path`"
                )
    return steps
