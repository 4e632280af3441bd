"""What the JSON API accepts, and its OpenAPI description. The routes are in `routes.api`."""
