"""Tolerant readers that keep spans and know no dialect."""
