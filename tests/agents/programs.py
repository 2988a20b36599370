"""How to start each agent from the install in `.tools/agents`, pointed at the scripted model.

Each function takes the model's address and an empty home folder. It writes the user's settings
there, and returns the environment and the command, which the prompt follows.
"""

import json
import platform
from pathlib import Path

PACKAGES = Path(__file__).parents[2] / ".tools/agents/node_modules"
_PLATFORM = "linux-arm64" if platform.machine() == "aarch64" else "linux-x64"
_KEY = "dummy-key"


def _write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, "utf-8")


def claude(url, home):
    environment = {
        "ANTHROPIC_BASE_URL": url,
        "ANTHROPIC_API_KEY": _KEY,
        "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC": "1",
    }
    program = PACKAGES / f"@anthropic-ai/claude-code-{_PLATFORM}/claude"
    return environment, [program, "--allowedTools=Bash", "--permission-mode=acceptEdits", "-p"]


def codex(url, home):
    settings = f"""
        model = "gpt-5.5"  # Codex offers `apply_patch` only to a model that it knows.
        model_provider = "scripted"
        check_for_update_on_startup = false
        analytics.enabled = false
        projects.{json.dumps(str(Path.cwd()))}.trust_level = "trusted"

        [model_providers.scripted]
        name = "scripted"
        base_url = "{url}/v1"
        env_key = "SCRIPTED_KEY"
        wire_api = "responses"
    """
    _write(home / ".codex/config.toml", settings)
    (program,) = PACKAGES.glob(f"@openai/codex-{_PLATFORM}/vendor/*/bin/codex")
    # The only hook in the test's project is the one that `planls init` has just written.
    flags = ["--sandbox=workspace-write", "--dangerously-bypass-hook-trust"]
    return {"SCRIPTED_KEY": _KEY}, [program, "exec", *flags]


def gemini(url, home):
    settings = {
        "security": {"auth": {"selectedType": "gemini-api-key"}},
        "privacy": {"usageStatisticsEnabled": False},
        "general": {"enableAutoUpdate": False, "enableAutoUpdateNotification": False},
        "tools": {"allowed": ["run_shell_command"]},
    }
    _write(home / ".gemini/settings.json", json.dumps(settings))
    environment = {
        "GOOGLE_GEMINI_BASE_URL": url,
        "GEMINI_API_KEY": _KEY,
        "GEMINI_CLI_TRUST_WORKSPACE": "true",
    }
    program = PACKAGES / "@google/gemini-cli/bundle/gemini.js"
    flags = ["--model=gemini-2.5-flash", "--approval-mode=auto_edit"]
    return environment, ["node", program, *flags, "-p"]


def opencode(url, home):
    provider = {
        "npm": "@ai-sdk/anthropic",
        "options": {"baseURL": f"{url}/v1", "apiKey": _KEY},
        "models": {"scripted": {}},
    }
    settings = {"provider": {"scripted": provider}, "model": "scripted/scripted"}
    _write(home / ".config/opencode/opencode.json", json.dumps(settings))
    features = ("AUTOUPDATE", "MODELS_FETCH", "LSP_DOWNLOAD", "DEFAULT_PLUGINS")
    environment = {f"OPENCODE_DISABLE_{feature}": "1" for feature in features}
    return environment, [PACKAGES / f"opencode-{_PLATFORM}/bin/opencode", "run"]


PROGRAMS = {each.__name__: each for each in (claude, codex, gemini, opencode)}
