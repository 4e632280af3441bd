"""The pages and the API. The app factory registers the `blueprint` of every module here."""
