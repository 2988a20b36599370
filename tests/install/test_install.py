"""A wheel and a git URL, each installed with pip and with uv, run `check` and `serve`."""

import asyncio
import json
import sys

import pytest
from lsprotocol import types
from pytest_lsp import client_capabilities, make_test_lsp_client

from tests.cli.plans import STALE

UV = (sys.executable, "-m", "uv")


@pytest.fixture(scope="session")
def wheel(run, repository, tmp_path_factory):
    """Built from the source archive, so that a file missing from either is noticed."""
    folder = tmp_path_factory.mktemp("dist")
    run(*UV, "build", "--out-dir", folder, cwd=repository)
    return next(folder.glob("*.whl"))


@pytest.mark.parametrize("installer", ["pip", "uv"])
@pytest.mark.parametrize("origin", ["wheel", "git"])
async def test_an_installed_planls_checks_and_serves(
    run, repository, wheel, project, installer, origin
):
    requirement = wheel if origin == "wheel" else f"git+{repository.as_uri()}"
    home, scripts = project.root, project.root / "env/bin"
    if installer == "pip":
        run(sys.executable, "-m", "venv", "env", cwd=home)
        run(scripts / "pip", "install", requirement, cwd=home)
    else:
        run(*UV, "venv", "--python", sys.executable, "env", cwd=home)
        run(*UV, "pip", "install", "--python", scripts / "python", requirement, cwd=home)
    project.write({"PLAN.md": STALE})

    report = json.loads(run(scripts / "planls", "check", "--format", "json", cwd=home, status=1))
    assert [finding["rule"] for finding in report["findings"]] == ["stale-status"]
    assert await _diagnostics(scripts / "planls", home / "PLAN.md") == ["stale-status"]
    (package,) = home.glob("env/lib/*/site-packages/planls")
    assert {"py.typed", "rules.md"} <= {path.name for path in package.iterdir()}


async def _diagnostics(planls, plan):
    client = make_test_lsp_client()
    await client.start_io(str(planls), "serve")
    async with asyncio.timeout(60):
        await client.initialize_session(types.InitializeParams(client_capabilities("neovim")))
        document = types.TextDocumentItem(plan.as_uri(), "markdown", 1, plan.read_text("utf-8"))
        client.text_document_did_open(types.DidOpenTextDocumentParams(document))
        await client.wait_for_notification(types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)
        await client.shutdown_session()
        await client.stop()
    return [diagnostic.code for diagnostic in client.diagnostics[plan.as_uri()]]
