"""The notebooks as pages: which ones there are, and what is in each."""
