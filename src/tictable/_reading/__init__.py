"""Input as people write it: one ``board``, and ``files`` of them."""
