"""Word sense induction."""
