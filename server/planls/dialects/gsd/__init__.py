"""GSD `PLAN.md`: YAML frontmatter, then tasks in XML-like tags."""
