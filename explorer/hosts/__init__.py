"""What joins the engine to the stage: the Streamlit app, and handouts."""
