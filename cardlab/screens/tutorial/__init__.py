"""Walk-throughs, which teach a game at its real table."""
