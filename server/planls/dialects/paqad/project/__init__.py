"""The files of a paqad project that a plan is checked against. Each is read once."""
