"""Reaching a bot: a function, a Python file, a command or an address."""
