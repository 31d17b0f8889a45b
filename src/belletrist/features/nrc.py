"""The `nrc` set: how often a book uses words of each emotion and sentiment."""

from belletrist.errors import note
from belletrist.features.lexicon_set import LexiconSet
from belletrist.resources.nrc import TERMS, load_nrc


def nrc_set() -> LexiconSet:
    lexicon = load_nrc()
    note(TERMS)
    return LexiconSet(lexicon)
