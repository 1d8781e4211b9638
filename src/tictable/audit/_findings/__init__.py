"""Putting positions to a bot, and working out what its answers show."""
