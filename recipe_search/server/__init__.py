"""Serving: logins, the API and MCP, and deployment."""
