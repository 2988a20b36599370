"""One server for each client profile. Each test has a workspace folder of its own in it."""

import sys

import pytest_asyncio
from lsprotocol import types
from pytest_lsp import ClientServerConfig, client_capabilities

from tests.lsp.editor import Editor, make_client


@pytest_asyncio.fixture(
    scope="session", loop_scope="session", params=["visual-studio-code", "neovim"]
)
async def client(request):
    command = [sys.executable, "-m", "planls", "serve"]
    client = await ClientServerConfig(command, make_client).start()
    started = await client.initialize_session(
        types.InitializeParams(client_capabilities(request.param))
    )
    client.encoding = started.capabilities.position_encoding
    yield client
    await client.shutdown_session()
    await client.stop()


@pytest_asyncio.fixture(loop_scope="session")
async def editor(client, project):
    editor = Editor(client, project)
    editor.change_folders(added=[project.root])
    yield editor
    for name in list(editor.texts):
        editor.close(name)
    editor.configure({})
    editor.change_folders(removed=[project.root])
    assert await editor.overview() == []
    messages, client.messages = client.messages, []
    client.heard.clear()
    assert messages == []
