"""Finding out how a bot is called. The result is an adapter, or the reason for giving none."""
