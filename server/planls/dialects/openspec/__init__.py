"""OpenSpec: changes that hold deltas, and the main specs that the deltas are merged into."""
