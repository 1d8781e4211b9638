"""The offline half of tictable: solving games, writing their tables, and checking them.

It has no public Python names. Use it through ``tictable build`` and ``tictable verify``.
"""
