"""Editor features for any dialect. They take offsets and know nothing of the protocol."""
