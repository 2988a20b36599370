"""`planls init`, which adds planls to the project settings of coding agents."""
