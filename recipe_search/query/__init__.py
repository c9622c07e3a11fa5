"""Reading a query into its subject and its constraints."""
