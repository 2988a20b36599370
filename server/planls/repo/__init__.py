"""A read-only view of the repository around the plans. It knows no dialect and runs nothing.

Paths are relative to the project's root and use `/`. Every read goes through the `Workspace`, so a
change on disk triggers a new check of the plans that it affects.
"""
