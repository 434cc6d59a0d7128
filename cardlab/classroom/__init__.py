"""A live class: one small server that hosts the notebooks' own screens for a room of phones."""
