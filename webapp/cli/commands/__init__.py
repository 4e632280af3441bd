"""One module for each command, named after it and holding `command`."""
