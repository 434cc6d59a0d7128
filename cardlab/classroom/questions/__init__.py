"""Activities that ask something: exercises, experiments, written answers and polls."""
