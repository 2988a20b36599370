from tests.client.rule_settings import MANIFEST, current_manifest


def test_the_settings_screen_lists_every_rule():
    is_current = MANIFEST.read_text("utf-8") == current_manifest()
    assert is_current, "The rules in vscode-client/package.json are out of date. Run `make docs`."
