"""`planls plan`: read and change an emoji plan, in place of its `plan.sh`."""

import argparse
import io
import json
import os
import re
import signal
import sys
import textwrap
from collections.abc import Sequence
from pathlib import Path

from planls.cli.console import Console, UsageError, complain, printable
from planls.dialects.emoji.commands.actions import ACTIONS, ALIASES
from planls.dialects.emoji.commands.arguments import split_options
from planls.dialects.emoji.commands.batch import run_batch
from planls.dialects.emoji.commands.replies import Data, standard_output
from planls.dialects.emoji.commands.request import Checker, RefusalError, ReplyStyle
from planls.dialects.emoji.commands.run import Call, Runner
from planls.findings import Diagnostic
from planls.text import Source
from planls.workspace import Workspace

_VALIDATE, _BATCH = "validate", "batch"
_BATCH_OPTIONS = ("--input", "--json")
_NAMES = {*ACTIONS, *ALIASES, _VALIDATE, _BATCH}
_OPTION_USAGE = {"--type": "--type emoji|text|TEXT", "--input": "--input STEPS"}
_NEEDS_ESCAPE = re.compile(r"[^\n -~]|(?<=##)\[|(?<=##vso)\[")


def configure(parser: argparse.ArgumentParser) -> None:
    parser.set_defaults(failure=1)  # As `plan.sh`, whose callers test for 1.
    parser.usage = "%(prog)s [--force] FILE ACTION ...\n       %(prog)s [--force] ACTION FILE ..."
    add = parser.add_argument
    add("--force", action="store_true", help="allow any move of a task, and a dependency cycle")
    add("first", metavar="FILE", help="the plan")
    rest = add("rest", nargs=argparse.REMAINDER, metavar="ACTION ...", help="see below")
    rest.required = False  # Or a usage error would list it as missing.
    parser.epilog = "\n".join(
        [
            "actions:",
            *map(_usage, [*ACTIONS, _BATCH, _VALIDATE]),
            "",
            textwrap.fill(f"Older names work too: {', '.join(ALIASES)}.", break_on_hyphens=False),
            "",
            "examples:",
            '  planls plan PLAN.md set-task-status "Task 2.3" ⚙️',
            '  planls plan add-task PLAN.md "Phase 2" "Rank the hits"',
        ]
    )
    parser.formatter_class = argparse.RawDescriptionHelpFormatter


def _usage(name: str) -> str:
    options: Sequence[str] = ()
    arguments, summary = "", "report the plan's mistakes, as `planls check` does"
    if name == _BATCH:
        summary, options = "run the actions listed on standard input", _BATCH_OPTIONS
    elif name != _VALIDATE:
        arguments, summary, _, _, options = ACTIONS[ALIASES.get(name, name)]
    line = f"  {f'{name} {arguments}':42} {summary}"
    flags = " ".join(f"[{_OPTION_USAGE.get(option, option)}]" for option in options)
    return f"{line}\n      {flags}" if flags else line


def run(arguments: argparse.Namespace) -> int:
    words = [arguments.first, *(word for word in arguments.rest if word != "--force")]
    runner = Runner(
        Checker(_diagnose, _apply_safe_fixes), arguments.force or "--force" in arguments.rest
    )
    if words[0] in _NAMES and words[1:] in (["--help"], ["-h"]):
        Console(sys.stdout).print(_usage(words[0]))
        return 0
    call, style = _parse_call(words)
    if call.action == _VALIDATE:
        from planls.cli import main

        path = os.path.abspath(call.file)
        return min(main(["check", "--dialect", "emoji", *call.words, path]), 1)
    # Leaving by an exception lets a write remove its lock and its temporary file.
    previous = signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    try:
        return _batch(runner, call) if call.action == _BATCH else _action(runner, call, style)
    finally:
        signal.signal(signal.SIGTERM, previous)


def _parse_call(words: Sequence[str]) -> tuple[Call, ReplyStyle | None]:
    """Tell `FILE ACTION` from `ACTION FILE`. In the second, the plan decides the reply's style."""
    first, *rest = words
    if not rest:
        raise UsageError(
            f"the following arguments are required: {'FILE' if first in _NAMES else 'ACTION'}"
        )
    only_second_is_a_file = rest[0].lower().endswith(".md") and not Path(first).suffix
    if rest[0] in _NAMES or not (first in _NAMES or only_second_is_a_file):
        return Call(rest[0], first, rest[1:]), ReplyStyle.CHANGES
    at = 0
    while at < len(rest) - 1 and rest[at].startswith("--"):  # Options may come before the file.
        at += 2 if rest[at] in _OPTION_USAGE else 1
    if at == len(rest) or rest[at].startswith("--"):
        raise UsageError("the following arguments are required: FILE")
    return Call(first, rest[at], [*rest[:at], *rest[at + 1 :]]), None


def _action(runner: Runner, call: Call, style: ReplyStyle | None) -> int:
    outcome = runner.run(call, style)
    if outcome.style is ReplyStyle.CHANGES:
        if outcome.refused:
            raise UsageError(outcome.result.message)
        if outcome.warning:
            complain(outcome.warning, "warning")
    elif outcome.style is ReplyStyle.SENTENCE and (outcome.refused or outcome.warning):
        note = (
            f"Error: {outcome.result.message}" if outcome.refused else f"Warning: {outcome.warning}"
        )
        Console(sys.stderr).print(printable(note))
    _print(standard_output(outcome))
    return int(outcome.result.status == "error")


def _batch(runner: Runner, call: Call) -> int:
    try:
        options, extra = split_options(call.words, _BATCH_OPTIONS)
        if extra:
            raise RefusalError("batch takes its steps on standard input, or from --input STEPS")
        raw = (
            Path(options["--input"]).read_bytes()
            if "--input" in options
            else sys.stdin.buffer.read()
        )
        reply = run_batch(runner, call.file, raw.decode("utf-8-sig"))
    except (RefusalError, OSError, UnicodeDecodeError) as error:
        reply = {"status": "error", "command": _BATCH, "message": str(error)}
    _print(Data(reply))
    return int(reply["status"] == "error")


def _print(output: Data | list[str]) -> None:
    console = Console(sys.stdout, for_programs=True)
    if isinstance(output, list):
        console.print(*map(console.legible, output))
    elif output.as_yaml:
        console.print(*map(console.legible, _yaml(output.value).rstrip("\n").split("\n")))
    else:
        # Callers search the reply for marks, so only what is unsafe to print is escaped.
        def escape(found: re.Match[str]) -> str:
            if found[0] == "[":
                return r"\u005b"
            return found[0] if console.legible(found[0]) == found[0] else json.dumps(found[0])[1:-1]

        text = json.dumps(output.value, ensure_ascii=False, indent=2 if output.indented else None)
        console.print(_NEEDS_ESCAPE.sub(escape, text))


def _yaml(value: object) -> str:
    from ruamel.yaml import YAML

    writer, text = YAML(), io.StringIO()
    writer.width = sys.maxsize
    writer.dump(value, text)
    return text.getvalue()


def _with_buffer(source: Source) -> Workspace:
    files = Workspace()
    files.set_buffer(source)
    return files


def _diagnose(source: Source) -> Sequence[Diagnostic]:
    from planls.config import Options
    from planls.engine.checking import CheckReason, check_file

    checked = check_file(_with_buffer(source), source.path, Options(), CheckReason.NAMED, "emoji")
    return checked.diagnostics if checked else ()


def _apply_safe_fixes(source: Source) -> Source:
    from planls.config import Options
    from planls.engine.checking import CheckReason
    from planls.engine.fixing import fix_files

    files = _with_buffer(source)
    fix_files(files, [(source.path, CheckReason.NAMED)], Options(dialect="emoji"), unsafe=False)
    return files.source(source.path) or source
