"""Bots to try ``tictable audit`` on. docs/audit.md uses them."""
