"""Spoken language: words, their forms, and the text files that users bring."""
