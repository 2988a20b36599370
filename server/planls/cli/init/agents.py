"""The coding agents that `planls init` sets up, and where each keeps its project settings."""

from collections.abc import Mapping
from typing import NamedTuple


class Agent(NamedTuple):
    title: str
    signs: tuple[str, ...]
    """A project that has any of these files or folders uses the agent."""
    settings: tuple[str, ...]
    """The files that may hold its settings. The first is made if none exists."""
    hooks: Mapping[str, tuple[str, ...]] = {}
    """The events to run `planls hook` on, each with its tools. Without any, it uses the server."""
    next_step: str = ""


_CLAUDE_SHELLS = ("Bash", "PowerShell")

AGENTS = {
    "claude": Agent(
        "Claude Code",
        signs=(".claude", "CLAUDE.md"),
        settings=(".claude/settings.json",),
        hooks={
            "PostToolUse": ("Write", "Edit", "MultiEdit", *_CLAUDE_SHELLS),
            # A command that ends with an error may have written a plan first.
            "PostToolUseFailure": _CLAUDE_SHELLS,
            "Stop": (),
            "SubagentStop": (),
        },
    ),
    "codex": Agent(
        "Codex",
        signs=(".codex",),
        settings=(".codex/hooks.json",),
        hooks={"PostToolUse": ("apply_patch", "Bash"), "Stop": (), "SubagentStop": ()},
        next_step="Codex will ask you to trust the new hook, and runs it only after that.",
    ),
    "gemini": Agent(
        "Gemini CLI",
        signs=(".gemini", "GEMINI.md"),
        settings=(".gemini/settings.json",),
        hooks={"AfterTool": ("write_file", "replace", "run_shell_command"), "AfterAgent": ()},
    ),
    "opencode": Agent(
        "OpenCode",
        signs=("opencode.json", "opencode.jsonc", ".opencode"),
        settings=(
            "opencode.json",
            "opencode.jsonc",
            ".opencode/opencode.json",
            ".opencode/opencode.jsonc",
        ),
    ),
}
