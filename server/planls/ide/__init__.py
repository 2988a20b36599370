"""Editor features over any dialect: offsets in, dataclasses out."""
