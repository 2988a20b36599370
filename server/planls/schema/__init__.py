"""One schema, three uses: a pydantic model gives a format's findings, hover and completion."""
