"""The app: a folder of notebooks, served by Voila."""
