"""Reading and loading a Python script that was written to be played, not imported."""
