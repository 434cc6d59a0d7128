"""The screens, hosted in a notebook."""

from cardlab.widgets._play import play

__all__ = ["play"]
