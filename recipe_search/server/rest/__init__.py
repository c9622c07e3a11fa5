"""Plain REST under /v1, with its OpenAPI description."""
