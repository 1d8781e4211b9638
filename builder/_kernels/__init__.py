"""The compiled inner loops of the backward sweep. _sweep.py explains the method.

Start with layer.py, which draws the data. Then solve.py takes each row through three steps:
classify.py applies the rules, search.py looks up the rest, and count.py keeps the statistics.
"""
