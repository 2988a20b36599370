"""The commands that the server runs when a user clicks a lens or accepts an action."""

from lsprotocol import types
from pygls.exceptions import JsonRpcInvalidParams

from planls.lsp.edits import SHOW_EDIT, show_offered_edit
from planls.lsp.lenses import RUN_LENS, run_lens
from planls.lsp.server import Handlers, Server

COMMANDS = {RUN_LENS: run_lens, SHOW_EDIT: show_offered_edit}


def execute(server: Server, params: types.ExecuteCommandParams) -> None:
    if params.command not in COMMANDS:
        raise JsonRpcInvalidParams(f"The only commands are {' and '.join(COMMANDS)}.")
    COMMANDS[params.command](server, params.arguments or ())


HANDLERS: Handlers = {types.WORKSPACE_EXECUTE_COMMAND: execute}
