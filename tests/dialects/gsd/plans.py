"""Sound GSD plans, to which a test adds one mistake."""

PHASE = ".planning/phases/03-search"


def task(files="src/index.ts", name="Index the titles", opener='<task type="auto">', **children):
    children = {
        "name": name,
        "files": files,
        "read_first": "src/book.ts",
        "action": "Export `indexTitles(books)`.",
        "verify": "<automated>npm test</automated>",
        "acceptance_criteria": "- npm test exits 0",
        "done": "Titles are indexed",
    } | children
    lines = [f"  <{tag}>{text}</{tag}>" for tag, text in children.items() if text is not None]
    return "\n".join([opener, *lines, "</task>\n"])


def decision(attributes="", ids=("memory", "disk")):
    options = "".join(f'    <option id="{id_}"><name>In {id_}</name></option>\n' for id_ in ids)
    return (
        f'<task type="checkpoint:decision"{attributes}>\n'
        "  <name>Choose the store</name>\n"
        "  <decision>Where does the index live?</decision>\n"
        f"  <options>\n{options}  </options>\n"
        "  <resume-signal>Name one</resume-signal>\n"
        "</task>\n"
    )


def plan(number="01", tasks=None, writes=None, **fields):
    """A field's value is YAML. None leaves the field out."""
    writes = writes or f"src/part{number}.ts"
    fields = {
        "phase": "03-search",
        "plan": number,
        "type": "execute",
        "wave": 1,
        "depends_on": "[]",
        "files_modified": f"\n  - {writes}",
        "autonomous": "true",
        "requirements": "[FIND-01]",
        "must_haves": '\n  truths:\n    - "A reader finds a book by its title"',
    } | fields
    lines = (
        f"{key}: {value}".replace(": \n", ":\n")
        for key, value in fields.items()
        if value is not None
    )
    body = task(writes) if tasks is None else tasks
    head = "\n".join(lines)
    objective = f"<objective>Build part {number}.</objective>"
    return f"---\n{head}\n---\n\n{objective}\n\n<tasks>\n{body}</tasks>\n"


def path(number="01", kind="PLAN"):
    return f"{PHASE}/03-{number}-{kind}.md"


def phase(*plans):
    """The plans as files, numbered from 01."""
    return {path(f"{number:02}"): text for number, text in enumerate(plans, 1)}


def with_tasks(tasks, **fields):
    return phase(plan(tasks=tasks, writes="src/index.ts", **fields))
