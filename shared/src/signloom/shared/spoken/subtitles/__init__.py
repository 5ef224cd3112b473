"""Subtitle files, and the sentences in their cues."""
