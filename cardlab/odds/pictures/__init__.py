"""Pictures of a question. They need no style sheet, so they draw in any notebook."""
