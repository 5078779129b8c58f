"""What "The code" shows: each file runs as it stands, with NumPy alone."""
