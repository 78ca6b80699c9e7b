"""Which documents match a query, and where in them."""
