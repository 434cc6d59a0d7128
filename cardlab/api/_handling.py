"""Things for a student to handle. They carry no marks, and each gives its step a tick."""

from __future__ import annotations
