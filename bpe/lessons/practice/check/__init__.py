"""Check my merges: find the settings that explain a student's list."""
