import nbformat
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook


def notebook(path, *cells):
    """Writes one. A cell that starts with # is prose."""
    made = [(new_markdown_cell if c.startswith("#") else new_code_cell)(c) for c in cells]
    path.parent.mkdir(parents=True, exist_ok=True)
    nbformat.write(new_notebook(cells=made), path)
    return path
