"""Single files that need no server: a lesson with its replies recorded, and practice sheets."""
