"""Parses YAML into a tree, accepting what js-yaml accepts. Every scalar is read as text."""

from planls.syntax.yaml.result import Yaml
from planls.syntax.yaml.simple import read_simple_yaml


def read_yaml(text: str, *, aliases: bool = False) -> Yaml:
    """With `aliases`, nodes may be shared or contain themselves, so do not walk the whole tree."""
    if root := read_simple_yaml(text):
        return Yaml(root)
    from planls.syntax.yaml.general import read_any_yaml  # ruamel is slow to import.

    return read_any_yaml(text, aliases=aliases)
