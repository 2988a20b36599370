"""`planls hook`: read a coding agent's event, and tell the agent what is wrong with its plans."""

import json
import sys

from planls.cli.hook.changed_files import possible_plans
from planls.cli.hook.events import Event

TYPE_CHECKING = False
if TYPE_CHECKING:
    import argparse

FAILURE = 1
"""The exit status when planls itself fails. Agents take 2 to mean that a plan is wrong."""


def configure(parser: "argparse.ArgumentParser") -> None:
    parser.epilog = (
        "Agents run it with an event on standard input; `planls init` sets that up. Exit status 2 "
        "sends the findings to the agent. If planls itself fails it exits with 1, which blocks "
        "nothing."
    )
    parser.set_defaults(failure=FAILURE)


def run(arguments: "argparse.Namespace") -> int:
    return answer_event()


def answer_event() -> int:
    event = _read_event()
    if event and event.follows_tool and (changes := possible_plans(event)):
        from planls.cli.hook.checking import after_write

        return after_write(event, changes)
    if event and event.is_first_stop:
        from planls.cli.hook.written_plans import WrittenPlans

        if written := WrittenPlans(event).take():
            from planls.cli.hook.checking import at_stop

            return at_stop(event, written)
    return 0


def _read_event() -> Event | None:
    if sys.stdin is None or sys.stdin.isatty():
        from planls.cli.console import UsageError

        raise UsageError("`planls hook` reads an agent's event, as JSON, on standard input.")
    try:
        fields = json.loads(sys.stdin.buffer.read())
    except (ValueError, RecursionError):
        fields = None
    if isinstance(fields, dict):
        return Event(fields)
    from planls.cli.console import complain

    complain("the event is not a JSON object, so nothing was checked.", "warning")
    return None
