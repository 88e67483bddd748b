"""Language drift in self-play, and the methods that counter it (Lu et al. 2020)."""
