"""The command line. Each command is a module with `configure` and `run`, loaded when it is used.

Agents run `planls hook` after every write and shell command, so this module imports very little.
"""

import gc
import os
import sys
from collections.abc import Callable, Sequence

COMMANDS = {
    "serve": "run the language server, for an editor",
    "check": "report the mistakes in plans",
    "status": "show what is done, ready and blocked",
    "plan": "read or change an emoji-status plan, in place of plan.sh",
    "refactor": "split, supersede or rename a plan",
    "explain": "explain a rule, or list them all",
    "schema": "print a format's JSON Schema",
    "init": "add planls to the project settings of coding agents",
    "hook": "check what a coding agent has just written",
}

_INTERRUPTED = 130
_PIPE_CLOSED = 141
# Start-up and one plan stay under this, so they never wait for the collector. A long run does.
_OBJECTS_BETWEEN_COLLECTIONS = 300_000


def main(argv: Sequence[str] | None = None) -> int:
    """With no `argv`, the process is ours, and is tuned for one short run."""
    if argv is not None:
        return _run(list(argv))
    # Or pydantic reads the entry points of every installed package.
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "__all__")
    if sys.argv[1:2] != ["serve"]:
        gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    try:
        return _run(sys.argv[1:])
    except KeyboardInterrupt:
        return _INTERRUPTED
    finally:
        gc.freeze()  # The process is about to end, so a last collection would be wasted.


def _run(words: list[str]) -> int:
    if words == ["hook"]:  # Loading argparse would take longer than most runs of the hook do.
        from planls.cli.hook.command import FAILURE, answer_event

        return _reporting_errors(answer_event, FAILURE)
    from planls.cli.arguments import command_module, parse

    arguments = parse(words)
    module = command_module(arguments.command)
    return _reporting_errors(lambda: int(module.run(arguments)), arguments.failure)


def _reporting_errors(command: Callable[[], int], failure: int) -> int:
    """Run a command. If it raises, print why and return the exit status `failure`."""
    try:
        status = command()
        if sys.stdout and not sys.stdout.closed:
            sys.stdout.flush()
    except BrokenPipeError:
        from planls.cli.console import discard

        discard(sys.stdout)
        return _PIPE_CLOSED
    except Exception as error:
        if os.environ.get("PLANLS_DEBUG"):
            raise
        from planls.cli.console import complain

        complain(_explained(error))
        return failure
    return status


def _explained(error: Exception) -> str:
    if isinstance(error, FileNotFoundError) and error.filename is None:
        return "the working directory no longer exists"
    if isinstance(error, OSError) and error.strerror:
        return error.strerror if error.filename is None else f"{error.filename}: {error.strerror}"
    from planls.cli.console import UsageError
    from planls.config import SettingsError
    from planls.workspace.git import GitError

    if isinstance(error, UsageError | SettingsError | GitError):
        return str(error)
    return f"{error!r}. This is a bug in planls. Set PLANLS_DEBUG=1 for a traceback to report."
