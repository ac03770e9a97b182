"""The HTTP API and the page. It holds no rules and no state."""
