"""What each screen shows and does, as plain data. A notebook or a server can host any of them."""

from cardlab.screens._home import home

__all__ = ["home"]
