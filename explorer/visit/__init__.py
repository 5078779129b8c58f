"""One visitor's state, what gestures do to it, and the stage's reply. No Streamlit here."""
