import random

import pytest

SYLLABLES = [first + second for first in "bdfgklmnprstv" for second in "aeiou"]


def invented_words(count, seed, syllables):
    words = {
        "".join(random.Random(f"{seed} {n}").choices(SYLLABLES, k=syllables)) for n in range(count)
    }
    return sorted(words)


GRAMMAR = invented_words(260, "grammar", 2)
THEMES = [invented_words(200, f"theme {theme}", 3) for theme in range(3)]


@pytest.fixture(scope="session")
def write_book():
    def write(path, author, words=3000, theme=None, names=(), noun_capitals=False):
        """Prose in an invented language. Each author has rates of their own for its grammar."""
        habits, chance = random.Random(author), random.Random(path.name)
        weights = [habits.lognormvariate(0, 0.5) / (rank + 10) for rank in range(len(GRAMMAR))]
        text = chance.choices(GRAMMAR, weights, k=words)
        if theme is not None:
            nouns = chance.choices(THEMES[theme], k=len(text[3::4]))
            text[3::4] = [noun.title() for noun in nouns] if noun_capitals else nouns
        if names:
            text[5::12] = random.Random(0).choices(names, k=len(text[5::12]))
        sentences = [" ".join(text[at : at + 12]) for at in range(0, words, 12)]
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(" ".join(f"{s[0].upper()}{s[1:]}." for s in sentences), encoding="utf-8")
        return path

    return write


@pytest.fixture(scope="session")
def library(tmp_path_factory, write_book):
    """Three books by each of seven authors, named as stylo names them."""
    folder = tmp_path_factory.mktemp("library")
    for author in "Abel Brun Cole Dahl Eyre Falk Grey".split():
        for title in ("Harbour", "Orchard", "Winter"):
            write_book(folder / f"{author}_{title}.txt", author)
    return folder
