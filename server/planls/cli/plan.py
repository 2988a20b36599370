"""`planls plan`: read and change an emoji plan, in place of its `plan.sh`."""

import argparse
import os
import signal
import sys
from pathlib import Path

from planls.cli.console import Console, UsageError
from planls.dialects.emoji.commands.actions import COMMANDS, RefusalError
from planls.dialects.emoji.commands.run import run_command
from planls.wording import nearest_first, quoted

_VALIDATE = "validate"


def configure(parser: argparse.ArgumentParser) -> None:
    parser.set_defaults(failure=1)  # As `plan.sh`, whose callers test for 1.
    add = parser.add_argument
    add("--force", action="store_true", help="make a move that is not legal, such as reopening")
    add("file", metavar="FILE", help="the plan")
    add("action", metavar="ACTION", help="one of the actions below")
    rest = add("arguments", nargs=argparse.REMAINDER, metavar="...", help="the action's arguments")
    rest.required = False  # Or a usage error would list `...` as missing.
    summaries = {f"{name} {each.arguments}": each.summary for name, each in COMMANDS.items()}
    summaries[_VALIDATE] = "report the plan's mistakes, as `planls check` does"
    lines = (f"  {usage:30} {summary}" for usage, summary in summaries.items())
    example = 'example:\n  planls plan PLAN.md set-task-status "Task 2.3" ⚙️'
    parser.epilog = "\n".join(["actions:", *lines, "", example])
    parser.formatter_class = argparse.RawDescriptionHelpFormatter


def run(arguments: argparse.Namespace) -> int:
    action, path = arguments.action, Path(os.path.abspath(arguments.file))
    given = [word for word in arguments.arguments if word != "--force"]
    force = arguments.force or given != arguments.arguments
    if action == _VALIDATE:
        from planls.cli import main

        return min(main(["check", "--dialect", "emoji", *given, str(path)]), 1)
    if action not in COMMANDS:
        if arguments.file in (*COMMANDS, _VALIDATE):
            raise UsageError(f"The file comes first: `planls plan FILE {arguments.file}`.")
        meant = nearest_first(action, [*COMMANDS, _VALIDATE])[0]
        raise UsageError(f"{quoted(action)} is not an action. Did you mean `{meant}`?")
    # Leaving by an exception lets a write remove its lock and its draft.
    previous = signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    try:
        lines = run_command(path, action, given, force=force)
    except RefusalError as error:
        raise UsageError(str(error)) from error
    finally:
        signal.signal(signal.SIGTERM, previous)
    console = Console(sys.stdout, for_programs=True)
    console.print(*map(console.legible, lines))
    return 0
