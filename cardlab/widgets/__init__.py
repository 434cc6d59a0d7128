"""The screens, hosted in a notebook."""
