"""The formats of `planls check`'s report. Each is a module with `write`, named as in `--format`."""

FORMATS = ("text", "json", "github", "sarif")
