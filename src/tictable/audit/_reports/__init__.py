"""The findings as people and programs get them."""
