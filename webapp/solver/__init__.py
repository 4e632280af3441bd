"""Finds guesses. It sees the rules and the rows, never a secret."""
