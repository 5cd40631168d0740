"""Homework: a teacher sets it, each student does their own, and the files are marked."""
