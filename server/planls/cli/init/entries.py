"""Adding planls's entries to an agent's settings, where they are missing."""

import re
from collections.abc import Mapping
from typing import Any

from planls.cli.init.settings_file import SettingsFile, SettingsFileError

_HOOK = {"type": "command", "command": "planls hook"}
_SERVER = {"command": ["planls", "serve"], "extensions": [".md", ".json"]}
_RUNS_THE_HOOK = re.compile(r"""(?<![\w-])planls(?:\.exe|@\S+)?["']?\s+hook\b""")


def add_hooks(settings: SettingsFile, events: Mapping[str, tuple[str, ...]]) -> list[str]:
    """Make each event run `planls hook` for each of its tools. Returns the events that changed."""
    if not isinstance(settings.get("hooks"), dict | None):
        raise SettingsFileError("its `hooks` is not an object")
    for event in events:
        if not isinstance(settings.get("hooks", event), list | None):
            raise SettingsFileError(f"its `hooks.{event}` is not a list")
    groups = {event: settings.get("hooks", event) or [] for event in events}
    # Start planls as the user already does, for example with `uv run planls hook`.
    present = [hook for each in groups.values() for group in each for hook in _our_hooks(group)]
    hook = next(iter(present), _HOOK)
    return [e for e, tools in events.items() if _add_hook(settings, e, groups[e], tools, hook)]


def _add_hook(
    settings: SettingsFile, event: str, groups: list[Any], tools: tuple[str, ...], hook: object
) -> bool:
    ours = {index: group for index, group in enumerate(groups) if _our_hooks(group)}
    missing = [tool for tool in tools if not any(_matches(group, tool) for group in ours.values())]
    if ours and not missing:
        return False
    for index, group in ours.items():
        # A wider matcher would also run the other hooks of a shared group more often.
        if len(group["hooks"]) == 1 and _is_valid_matcher(group["matcher"]):
            settings.set(["hooks", event, index, "matcher"], "|".join([group["matcher"], *missing]))
            return True
    matcher = {"matcher": "|".join(missing)} if missing else {}
    settings.append(["hooks", event], {**matcher, "hooks": [hook]})
    return True


def _our_hooks(group: object) -> list[object]:
    hooks = group.get("hooks") if isinstance(group, dict) else None
    listed = hooks if isinstance(hooks, list) else []
    return [hook for hook in listed if _RUNS_THE_HOOK.search(_command_line(hook))]


def _command_line(entry: object) -> str:
    parts = [entry.get("command"), entry.get("args")] if isinstance(entry, dict) else []
    words = [word for part in parts for word in (part if isinstance(part, list) else [part])]
    return " ".join(word for word in words if isinstance(word, str))


def _matches(group: Mapping[str, Any], tool: str) -> bool:
    matcher = group.get("matcher")
    if matcher in (None, "", "*"):
        return True
    return _is_valid_matcher(matcher) and re.fullmatch(matcher, tool) is not None


def _is_valid_matcher(matcher: object) -> bool:
    try:
        return isinstance(matcher, str) and bool(re.compile(matcher))
    except re.error:
        return False


def has_plugin(settings: SettingsFile) -> bool:
    """Whether Claude Code's settings turn on the planls plug-in, which brings the same hooks."""
    plugins = settings.get("enabledPlugins")
    names = [name for name, on in plugins.items() if on] if isinstance(plugins, dict) else []
    return any(name.partition("@")[0] == "planls" for name in names)


def has_server(settings: SettingsFile) -> bool:
    servers = settings.get("lsp")
    if not isinstance(servers, dict):
        return False
    commands = map(_command_line, servers.values())
    return "planls" in servers or any(re.search(r"planls\S* serve", each) for each in commands)


def add_server(settings: SettingsFile) -> None:
    """Add the language server to OpenCode's `lsp`, which may also be absent, true or false."""
    if not isinstance(settings.get("lsp"), dict | bool | None):
        raise SettingsFileError("its `lsp` is not an object")
    settings.set(["lsp", "planls"], _SERVER)
