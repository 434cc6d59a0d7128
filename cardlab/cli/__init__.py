"""The `cardlab` command."""

from cardlab.cli._arguments import main

__all__ = ["main"]
