"""`planls hook`, which coding agents run after they write a file and when they stop."""
