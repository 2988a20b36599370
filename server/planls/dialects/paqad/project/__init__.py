"""The files of a paqad project that a plan is held against. Each is read once."""
