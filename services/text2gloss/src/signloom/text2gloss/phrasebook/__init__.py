"""Sentences that a person approved, with slots for what changes."""
