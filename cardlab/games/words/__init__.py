"""Words: spell one or two words that use all four of your cards."""
