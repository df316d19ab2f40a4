"""Looking after the service: its data, its module in Foundry, and its start at log-in."""
