"""5 Jacks: claim four Jacks, truly or not, and then show a real one."""
