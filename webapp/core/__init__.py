"""The rules of the games. Pure Python: no web, no database, no compiled code."""
