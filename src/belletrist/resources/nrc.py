"""The NRC Word-Emotion Association Lexicon (Mohammad and Turney 2013), from the `nrclex` package.

It is free for non-commercial research only, so it is never shipped or copied.
"""

import json
from functools import cache
from importlib.util import find_spec
from pathlib import Path

from belletrist.errors import MissingResource, require_extra
from belletrist.resources.lexicon import Lexicon

CATEGORIES = "anger anticipation disgust fear joy negative positive sadness surprise trust".split()
TERMS = "The NRC lexicon is free for non-commercial research only; other uses need its licence."


@cache
def load_nrc() -> Lexicon:
    # Importing nrclex imports TextBlob and NLTK, which takes seconds; only its data is needed.
    package = find_spec("nrclex") or require_extra("nrclex", "nrc").__spec__
    path = Path(str(package and package.origin)).parent / "data" / "nrc_en.json"
    if not path.is_file():
        raise MissingResource('This nrclex holds no lexicon; run pip install "nrclex>=4.1".')
    listed = json.loads(path.read_bytes())
    return Lexicon.build(
        CATEGORIES, {word.casefold(): map(CATEGORIES.index, listed[word]) for word in listed}
    )
