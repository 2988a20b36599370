"""A small repository, and sound plans for it."""

from tests.dialects.gsd.plans import plan, task

SOURCE = {
    "package.json": '{"scripts": {"test": "vitest run", "type-check": "tsc --noEmit"}}',
    ".gitignore": "dist/\n.env*\n",
    "src/book.ts": "export const books = [];\n",
    "src/lib/money.ts": "export const round = Math.round;\n",
    "src/views/Shelf.tsx": "export const Shelf = () => null;\n",
}
RULES = (
    "missing-dependency",
    "misplaced-file",
    "missing-read-file",
    "unknown-script",
    "pattern-in-contains",
    "missing-context-file",
)
SECOND_WAVE = {"wave": 2, "depends_on": '["03-01"]'}


def writing(writes, number="01", fields=None, **children):
    """A plan with one task, which writes this file and has these children."""
    return plan(number, task(writes, **children), writes, **(fields or {}))


def must_have(section, item):
    return {"must_haves": f'\n  truths: ["A reader finds a book"]\n  {section}: [{item}]'}


def report(project, *names, **options):
    """The findings of the repository rules, as "rule: underlined text"."""
    return [line.partition(" ")[2] for line in project.report(*names, select=RULES, **options)]
