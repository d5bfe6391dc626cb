"""The ways of choosing a move."""
