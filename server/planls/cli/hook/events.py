"""One view of the events that Claude Code, Codex, Gemini CLI, Copilot and Cursor send."""

import os
import re

_AFTER_TOOL = ("posttooluse", "posttoolusefailure", "aftertool")
_STOP = ("stop", "subagentstop", "afteragent")
_SHELL_TOOL_WORDS = ("bash", "shell", "terminal", "exec_command")
_WRITING_TOOL_WORDS = ("write", "edit", "patch", "create", "replace", "insert")
_PATCH_PATH = r"(?m)^(?:\*\*\* (?:Add File|Update File|Move to): |\+\+\+ b/)([^\t\r\n]+)"


class Event:
    """A field of the wrong type counts as absent."""

    def __init__(self, fields: dict[str, object]) -> None:
        self._fields = fields
        self._input = fields.get("tool_input")
        self._tool = _text(fields, "tool_name").lower()
        self.name = _text(fields, "hook_event_name", "hookEventName")
        self.from_cursor = self.name[:1].islower() or "cursor_version" in fields
        self.session = _text(fields, "session_id", "sessionId", "conversation_id")
        self.subagent = _text(fields, "agent_id")
        self.last_message = _text(fields, "last_assistant_message", "prompt_response")
        roots = [native_path(root) for root in _texts(fields.get("workspace_roots"))]
        self.folder = os.path.abspath(native_path(_text(fields, "cwd")) or next(iter(roots), "."))
        self._named_project = next(iter(roots), "") or os.environ.get("CLAUDE_PROJECT_DIR")

    @property
    def project(self) -> str:
        """The folder of the agent's project, which stays the same when the agent runs `cd`."""
        if self._named_project:
            return os.path.abspath(native_path(self._named_project))
        folder = self.folder
        while not os.path.exists(os.path.join(folder, ".git")):
            if folder == os.path.dirname(folder):
                return self.folder
            folder = os.path.dirname(folder)
        return folder

    @property
    def follows_tool(self) -> bool:
        """Whether a tool has just run on this machine."""
        return self.name.lower() in _AFTER_TOOL and not self._fields.get("tool_target_is_remote")

    @property
    def is_first_stop(self) -> bool:
        """Whether the agent is ending its turn by choice, and no hook has sent it back yet."""
        fields = self._fields
        sent_back = fields.get("stop_hook_active") or fields.get("loop_count")
        interrupted = fields.get("status") in ("aborted", "error")
        return self.name.lower() in _STOP and not sent_back and not interrupted

    @property
    def written_paths(self) -> list[str]:
        """The files that a writing tool has changed, as the agent spelt them."""
        given = self._input
        writes = not self._tool or any(word in self._tool for word in _WRITING_TOOL_WORDS)
        if not writes or self._tool_failed or _text(given, "command") == "view":
            return []
        # For an MCP tool, `path` often names a file on another machine.
        keys = ("file_path", "filePath", *(() if self._tool.startswith("mcp") else ("path",)))
        edits = [given, *_items(given, "replacements"), *_items(given, "edits")]
        paths = [_text(edit, *keys) for edit in edits] + _texts(_items(given, "files"))
        if "patch" in self._tool:
            patch = given if isinstance(given, str) else _text(given, "command", "input", "patch")
            paths += paths_in_patch(patch)
        return [native_path(path) for path in paths if path]

    @property
    def _tool_failed(self) -> bool:
        response = self._fields.get("tool_response")
        if isinstance(response, str):
            return response.startswith("Exit code: ") and not response.startswith("Exit code: 0")
        failed = isinstance(response, dict) and response.get("error")
        return bool(failed) or self.name.endswith("Failure")

    @property
    def shell_command(self) -> str:
        """The command line that a shell tool has run. Even one that failed may have written."""
        if not any(word in self._tool for word in _SHELL_TOOL_WORDS):
            return ""
        if words := _texts(_items(self._input, "command")):
            return " ".join("'{}'".format(word.replace("'", "'\\''")) for word in words)
        return _text(self._input, "command", "cmd")

    @property
    def shell_folder(self) -> str:
        chosen = _text(self._input, "dir_path", "workdir", "working_directory", "cwd")
        return os.path.normpath(os.path.join(self.folder, native_path(chosen)))

    @property
    def seconds_taken(self) -> float | None:
        """How long the tool ran. Only Claude Code and Cursor say."""
        taken = self._fields.get("duration_ms", self._fields.get("duration"))
        return taken / 1000 if isinstance(taken, int | float) and 0 <= taken < 1e12 else None


def paths_in_patch(patch: str) -> list[str]:
    """The files that a patch adds, changes or moves to, in Codex's format or in git's."""
    return [path.strip() for path in re.findall(_PATCH_PATH, patch)]


def _text(fields: object, *keys: str) -> str:
    """The first of these keys' values that is text and not empty."""
    values = [fields.get(key) for key in keys] if isinstance(fields, dict) else []
    return next(iter(_texts(values)), "")


def _texts(values: object) -> list[str]:
    items = values if isinstance(values, list) else []
    return [item for item in items if isinstance(item, str) and item and "\0" not in item]


def _items(fields: object, key: str) -> list[object]:
    value = fields.get(key) if isinstance(fields, dict) else None
    return value if isinstance(value, list) else []


def native_path(path: str) -> str:
    """On Windows, `C:/project` for Git Bash's `/c/project` and for Cursor's `/c:/project`."""
    drive = re.match(r"/([A-Za-z]):?(?:/|$)", path) if os.name == "nt" else None
    return f"{drive[1].upper()}:/{path[drive.end() :]}" if drive else path
