"""GitHub Spec Kit: a feature's `spec.md`, `plan.md` and `tasks.md`."""
