"""The rules for GSD plans, by subject."""
