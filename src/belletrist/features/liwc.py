"""The `liwc` set: how often a book uses each category of the user's dictionary."""

from belletrist.errors import UsageError
from belletrist.features.lexicon_set import LexiconSet
from belletrist.files import PathLike
from belletrist.reading.books import load_bytes
from belletrist.reading.decoding import decode
from belletrist.reading.limits import naming
from belletrist.resources.liwc import parse_liwc


def liwc_set(dictionary: PathLike | None) -> LexiconSet:
    if dictionary is None:
        raise UsageError("LIWC is proprietary, so give your own .dic file with --dictionary.")
    content = load_bytes(dictionary)
    with naming(str(dictionary)):
        text = decode(content)
    return LexiconSet(parse_liwc(str(dictionary), text))
