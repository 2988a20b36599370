"""Real editors. `make test-editors` installs them and runs these tests; `make test` does not."""

import os
import shutil
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.editors.code_server import code_server, install_extension
from tests.editors.harness import PATIENCE, PLANLS, REPOSITORY, private_environment
from tests.editors.terminal import Terminal
from tests.editors.workbench import Workbench

LOOPBACK_ONLY = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
SCREENSHOTS = REPOSITORY / "build/screenshots"

expect.set_options(timeout=PATIENCE * 1000)


@pytest.fixture
def home(tmp_path_factory):
    """A home folder for the editor, outside the project."""
    return tmp_path_factory.mktemp("home")


@pytest.fixture
def terminal(home):
    environment = private_environment(home, [PLANLS.parent, *os.get_exec_path()])
    environment |= {"XDG_CONFIG_HOME": str(home), "LC_ALL": "C.UTF-8"}
    terminal = Terminal(home / "tmux", environment)
    yield terminal
    terminal.stop()


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        chromium = shutil.which("chromium")
        yield playwright.chromium.launch(executable_path=chromium, args=[LOOPBACK_ONLY])


@pytest.fixture(scope="session")
def extensions(tmp_path_factory):
    return install_extension(tmp_path_factory.mktemp("install"))


@pytest.fixture
def vscode(browser, extensions, project, home, request):
    """Opens the project in a fresh VS Code, and saves a screenshot when the test ends."""
    with ExitStack() as stack:

        def launch(name, *, path=(PLANLS.parent,), settings=None, trusted=True):
            server = code_server(
                home, extensions, path=path, settings=settings or {}, trusted=trusted
            )
            address, password = stack.enter_context(server)
            context = stack.enter_context(
                browser.new_context(viewport={"width": 1440, "height": 900})
            )
            context.set_default_timeout(PATIENCE * 1000)
            page = context.new_page()
            stack.callback(page.screenshot, path=SCREENSHOTS / f"{request.node.name}.png")
            window = Workbench(page, home)
            stack.callback(lambda: print(window.log()))
            return window.open(address, password, project.root, name)

        yield launch
