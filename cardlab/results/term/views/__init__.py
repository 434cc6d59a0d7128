"""The gradebook's views: its tabs, and what opens from them."""
