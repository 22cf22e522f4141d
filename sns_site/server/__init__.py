"""What makes this a server: its gate, limits, health check, hosting and data folder."""
