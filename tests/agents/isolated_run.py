"""Runs one agent and the scripted model inside the namespaces that `conftest.py` has made.

It reads the agent's name, set-up commands, flags and script as JSON on standard input, and
prints the model's requests as JSON.
"""

import json
import os
import socket
import subprocess
import sys
import threading
from pathlib import Path

from tests.agents.programs import PROGRAMS
from tests.agents.scripted_model import ScriptedModel


def main():
    devices = [name for _, name in socket.if_nameindex()]
    if devices != ["lo"]:
        sys.exit(f"An agent must have loopback alone, but this namespace has {devices}.")
    subprocess.run(["ip", "link", "set", "lo", "up"], check=True)
    agent, set_up, flags, script = json.load(sys.stdin)
    model = ScriptedModel(script)
    threading.Thread(target=model.serve_forever, daemon=True).start()
    own, command = PROGRAMS[agent](f"http://127.0.0.1:{model.server_port}", Path.home())
    for words in [
        *([command[0], *each] for each in set_up),
        [*command, next(iter(script)), *flags],
    ]:
        subprocess.run(
            words,
            env={name: os.environ[name] for name in ("HOME", "PATH", "TMPDIR")} | own,
            stdin=subprocess.DEVNULL,
            stdout=sys.stderr,
            timeout=240,
            check=True,
        )
    json.dump(model.requests, sys.stdout)


if __name__ == "__main__":
    main()
