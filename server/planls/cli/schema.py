"""`planls schema`."""

import argparse
import sys

from planls import dialects
from planls.cli.console import Console, UsageError
from planls.wording import nearest_first, one_of, quoted


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("name", nargs="?", metavar="NAME", help="with none, list the names")


def run(arguments: argparse.Namespace) -> int:
    from pydantic.json_schema import GenerateJsonSchema

    from planls.engine.settings_schema import SETTINGS_MODEL

    models = {n: m for each in dialects.NAMES for n, m in dialects.load(each).schemas().items()}
    models["settings"] = SETTINGS_MODEL
    console, name = Console(sys.stdout), arguments.name
    if name is None:
        console.print(*models)
    elif name in models:
        schema = models[name].model_json_schema()
        console.print_json({"$schema": GenerateJsonSchema.schema_dialect, **schema})
    else:
        choices = one_of(nearest_first(name, models))
        raise UsageError(f"{quoted(name)} is not a schema. Choose {choices}.")
    return 0
