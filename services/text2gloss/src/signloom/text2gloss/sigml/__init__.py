"""Glosses as SiGML, for avatars."""
