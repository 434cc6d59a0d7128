"""The page where a teacher writes a plain lesson, and sends it to students."""
