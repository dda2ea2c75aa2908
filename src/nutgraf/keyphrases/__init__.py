"""Keywords. Candidates are found once, each method scores them, and `selection` takes the best."""
