"""Settings for every test."""

from hypothesis import settings

# The same examples on every run and every machine, however busy it is.
settings.register_profile("cardlab", derandomize=True, deadline=None, database=None)
settings.load_profile("cardlab")
