"""What the tools of ghs reject, and what in a bundle contradicts the rest."""
