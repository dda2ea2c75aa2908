"""The shipped arrays. `CARD.md` tells how each was made, and `store` reads and writes them."""
