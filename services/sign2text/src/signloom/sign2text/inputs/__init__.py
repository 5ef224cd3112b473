"""Uploads and files to observations of a signer."""
