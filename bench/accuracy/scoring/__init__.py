"""Asks wend, and judges its answers."""
