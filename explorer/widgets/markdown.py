"""Streamlit reads Markdown in most of what it shows, and users' text must stay text."""

import re


def literal(text: str) -> str:
    # Links, emoji and arrows are found after unescaping, so a zero-width space breaks those up.
    text = re.sub(
        r"(?<=[:@])(?=\S)|(?<=www)(?=\.)|(?<=[-<>~])(?=[-=>])", "\u200b", text, flags=re.I
    )
    return re.sub(r"([!-/:-@\[-`{-~])", r"\\\1", " ".join(text.split()))
