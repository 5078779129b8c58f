"""Words that a lesson's author might type."""

from hypothesis import strategies as st

letters = st.characters(exclude_categories=["Cc", "Cs"]) | st.sampled_from("\\'\"$#[]")
texts = st.text(letters, max_size=40).filter(str.strip)
