"""Real VS Code, served by code-server on a loopback port, behind a password."""

import hashlib
import json
import os
import re
import secrets
import signal
import subprocess
from contextlib import contextmanager

from tests.editors.harness import EDITORS, REPOSITORY, private_environment, until

# conda-forge's wrapper script would take Node from PATH, and PATH is what these tests vary.
PROGRAM = [EDITORS / "bin/node", EDITORS / "share/code-server/out/node/entry.js"]
OFFLINE = ["--disable-telemetry", "--disable-update-check", "--disable-proxy"]
SETTINGS = {
    "chat.disableAIFeatures": True,
    "editor.autoClosingBrackets": "never",
    "editor.autoClosingQuotes": "never",
    "editor.autoSurround": "never",
    "editor.minimap.enabled": False,
    "extensions.ignoreRecommendations": True,
    "files.autoSave": "off",
    "git.enabled": False,
    "json.schemaDownload.enable": False,
    "security.workspace.trust.startupPrompt": "never",
    "workbench.enableExperiments": False,
    "workbench.secondarySideBar.defaultVisibility": "hidden",
    "workbench.startupEditor": "none",
}


def install_extension(home):
    """Returns the folder of extensions."""
    command = [*_command(home, home / "extensions"), "--install-extension"]
    vsix = REPOSITORY / "dist/planls.vsix"
    subprocess.run([*command, vsix], env=_environment(home, []), check=True)
    return home / "extensions"


@contextmanager
def code_server(home, extensions, *, path, settings, trusted):
    """Yields its address and password."""
    # This is a remote window, which takes a setting such as `planls.path` from the machine's file.
    for owner in ["User", "Machine"]:
        (home / "user" / owner).mkdir(parents=True)
        (home / "user" / owner / "settings.json").write_text(json.dumps(SETTINGS | settings))
    command = [*_command(home, extensions), *OFFLINE, "--bind-addr", "127.0.0.1:0"]
    command += ["--disable-workspace-trust"] if trusted else []
    password, output = secrets.token_hex(), home / "output.log"
    # Given a plain password, code-server would run Argon2 for every file that it serves.
    hashed = hashlib.sha256(password.encode()).hexdigest()
    with output.open("w") as sink:
        process = subprocess.Popen(
            command,
            env=_environment(home, path) | {"HASHED_PASSWORD": hashed},
            stdout=sink,
            stderr=sink,
            start_new_session=True,
        )
    listening = re.compile(r"listening on (http://127\.0\.0\.1:\d+)/")
    try:
        yield listening.search(until(output.read_text, listening.search))[1], password
    finally:
        os.killpg(process.pid, signal.SIGKILL)
        process.wait()


def _command(home, extensions):
    folders = ["--user-data-dir", home / "user", "--extensions-dir", extensions]
    return [*PROGRAM, "--config", home / "config.yaml", *folders]


def _environment(home, path):
    # With VSCODE_CLI set, VS Code keeps our PATH instead of asking a login shell for one.
    return private_environment(home, path) | {"EXTENSIONS_GALLERY": "{}", "VSCODE_CLI": "1"}
