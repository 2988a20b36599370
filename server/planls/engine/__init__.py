"""Finds plans, runs their rules and applies their fixes, for the editor and the command line."""
