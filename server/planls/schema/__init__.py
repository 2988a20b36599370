"""Validation, hover and completion, all driven by a format's pydantic model."""
