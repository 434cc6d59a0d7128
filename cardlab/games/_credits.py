"""Credits that several games share."""

CUBE_CARDS = "From “Cube Cards” on the Paradox Point blog (2017)."
