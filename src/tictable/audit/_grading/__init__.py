"""Auditing a folder of submissions."""
