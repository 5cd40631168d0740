"""Bytes: how 256 tokens spell every script."""
