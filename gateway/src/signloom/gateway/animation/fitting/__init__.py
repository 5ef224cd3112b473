"""Signing fitted to the body of one VRM avatar."""
