"""The Flask application: parse, call a service, render."""
