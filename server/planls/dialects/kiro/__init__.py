"""Kiro and cc-sdd: a spec's `tasks.md` and its `requirements.md` or `bugfix.md`."""
