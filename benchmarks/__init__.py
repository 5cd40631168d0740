"""Measurements, run by hand. Timings depend on the machine, so none of them is a test."""
