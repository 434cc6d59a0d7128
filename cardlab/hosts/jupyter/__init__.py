"""The screens as ipywidgets, and JupyterLab."""
