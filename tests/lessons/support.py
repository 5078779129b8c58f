"""Words that a lesson's author might type, and what a handout holds."""

import base64
import json
import re
import zlib

from hypothesis import strategies as st

letters = st.characters(exclude_categories=["Cc", "Cs"]) | st.sampled_from("\\'\"$#[]")
texts = st.text(letters, max_size=40).filter(str.strip)


def part_of(page, name):
    """One of the packed parts of a handout or a sheet."""
    parts = json.loads(re.search(r'id="parts">(.*?)</script>', page)[1])
    return json.loads(zlib.decompress(base64.b64decode(parts[name])))
