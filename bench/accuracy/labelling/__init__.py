"""Turns what clang knows of a tree into cases."""
