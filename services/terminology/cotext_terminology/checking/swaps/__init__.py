"""Two terms that have changed places. Grammar finds the candidates, and the words around them decide."""
