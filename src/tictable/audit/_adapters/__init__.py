"""Adapters: the few lines of Python through which every Python bot is called."""
