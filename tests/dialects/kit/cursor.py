"""Asks for editor features at a project's cursor, and gives the answers as plain data."""

from planls.config import Options
from planls.engine.changes import gather
from planls.ide import navigation
from planls.ide.analysis import Analysis
from planls.text import Location, apply_edits, line_around


def analysis(project, name=None):
    checked = project.checked(name)
    return Analysis(checked.dialect, checked.plan, Options())


def hover(project):
    found = analysis(project).hover(project.cursor[1])
    return found and [found.title, *found.facts, *found.notes]


def completions(project):
    checked = project.checked()
    return list(checked.dialect.complete(checked.plan, project.cursor[1]))


def labels(project):
    return [each.label for each in completions(project)]


def line_of(place):
    if isinstance(place, Location):
        return line_around(place.source.text, place.span.start).of(place.source.text).strip()
    return place and place.path.name


def definition(project):
    return line_of(navigation.definition(analysis(project), project.cursor[1]))


def references(project):
    found = navigation.references(analysis(project), project.cursor[1], declarations=False)
    return [line_of(place) for place in found]


def renamed(project, new):
    """The new text of each file that changes, by its name."""
    ours = analysis(project)
    changes = navigation.renameable(ours, project.cursor[1]).rename(new)
    edits = gather(changes, ours.plan.path, ours.plan.files).edits
    return {source.path.name: apply_edits(source.text, each) for source, each in edits.items()}


def after_action(project, title):
    project.apply(project.actions()[title].changes())
    return project.read(project.cursor[0])


def outline(project, name):
    def tree(items):
        return [(i.name, i.detail, *tree(i.children)) for i in items]

    return tree(analysis(project, name).outline)


def lenses(project, name):
    return [lens.title for lens in analysis(project, name).lenses]


def overview(project, name):
    checked = project.checked(name)
    return checked.dialect.overview(checked.plan)


def states(parts):
    """Each part's state and reason, by its id."""
    found = {}
    for part in parts:
        found |= {part.id: f"{part.state} {part.reason}".strip()} | states(part.parts)
    return found
