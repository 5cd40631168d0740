"""Exercises: checking a student's merges, questions, the race against BPE, and worksheets."""
