"""Pegword: code-breaking games and their solver."""
