"""A class's gradebook for the term. It is part of the class's file."""
