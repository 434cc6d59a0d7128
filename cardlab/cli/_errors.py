"""The error that the command reports without a traceback."""


class CommandError(Exception):
    """Something that the user can put right. The message says how."""
