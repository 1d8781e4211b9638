"""What a table says about a position: evaluations, levels, verdicts and lines."""
