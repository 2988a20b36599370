"""A terminal editor inside a private tmux server: keys go in, and the screen comes out."""

import subprocess

from tests.editors.harness import until


class Terminal:
    def __init__(self, socket, environment):
        self.socket = socket
        self.environment = environment

    def start(self, *command):
        self._tmux("new-session", "-d", "-x", "200", "-y", "50", *command)
        return self

    def stop(self):
        self._tmux("kill-server", check=False)

    def type(self, text):
        """A carriage return in the text is the Enter key."""
        self._tmux("send-keys", "-l", text)

    def screen(self):
        return self._tmux("capture-pane", "-p")

    def shows(self, text):
        return until(self.screen, lambda screen: text in screen)

    def stops_showing(self, text):
        return until(self.screen, lambda screen: text not in screen)

    def _tmux(self, *arguments, check=True):
        # The socket is named from its own folder, as the length of its path is limited.
        command = ["tmux", "-u", "-f", "/dev/null", "-S", self.socket.name, *arguments]
        return subprocess.run(
            command,
            cwd=self.socket.parent,
            env=self.environment,
            check=check,
            capture_output=True,
            encoding="utf-8",
        ).stdout
