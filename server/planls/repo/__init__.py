"""What planls knows about the project around the plans."""
