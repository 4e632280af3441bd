"""The `pegword` command."""
