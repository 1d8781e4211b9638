"""A game and its positions: moves, results, symmetry and scores. It knows nothing of files."""
