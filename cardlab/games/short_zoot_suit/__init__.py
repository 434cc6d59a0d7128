"""Short Zoot Suit: win tricks, fail to follow suit, and do each as often as the other."""
