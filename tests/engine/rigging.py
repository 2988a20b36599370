"""Replacing parts of a real dialect with fakes, to test how the engine handles them."""

from dataclasses import replace

from planls import dialects
from planls.dialects.base.rules import Rule
from planls.engine.rule_registry import catalogue
from planls.findings import Severity


def rig(monkeypatch, name, *checks, **parts):
    """Run `checks` as the dialect's first rules, each named for its function."""
    catalogue()  # It is cached, and must hold the real rules only.
    real, load = dialects.load(name), dialects.load
    extra = [Rule(check.__name__, Severity.ERROR, check) for check in checks]
    rigged = replace(real, rules=(*extra, *real.rules), **parts)
    monkeypatch.setattr(dialects, "load", lambda asked: rigged if asked == name else load(asked))


def crash(*_):
    raise RuntimeError("boom")
