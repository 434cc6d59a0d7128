"""What students have done: hand-ins, the class's file, marks and pooled results."""
