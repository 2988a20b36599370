"""Lists the rules under `planls.rules` in the extension's package.json. `make docs` runs this."""

import json
from pathlib import Path

from planls.engine.rule_registry import catalogue

MANIFEST = Path(__file__).parents[2] / "vscode-client/package.json"
LEVELS = ["error", "warning", "info", "hint", "off"]


def summary(rules):
    """The first line of the rule's manual, for each dialect if they differ."""
    lines = {dialect: rule.manual.splitlines()[0] for dialect, rule in rules.items()}
    if len(set(lines.values())) == 1:
        return next(iter(lines.values()))
    return " ".join(f"{dialect}: {line}" for dialect, line in lines.items())


def current_manifest():
    manifest = json.loads(MANIFEST.read_text("utf-8"))
    setting = manifest["contributes"]["configuration"]["properties"]["planls.rules"]
    setting["properties"] = {
        name: {"type": "string", "enum": LEVELS, "description": summary(rules)}
        for name, rules in catalogue().items()
    }
    return json.dumps(manifest, indent=2, ensure_ascii=False) + "\n"


if __name__ == "__main__":
    MANIFEST.write_text(current_manifest(), "utf-8", newline="\n")
