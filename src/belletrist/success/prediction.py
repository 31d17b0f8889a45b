"""Forecasts for a folder of books."""

from typing import TYPE_CHECKING, Any

from belletrist.errors import InputError, note, skip
from belletrist.files import PathLike
from belletrist.reading.corpus import Books, read_corpus
from belletrist.success.methods.words import WordScorer
from belletrist.success.model import SuccessModel, load_model
from belletrist.success.profiles import Profile
from belletrist.success.sample import add_tables
from belletrist.text.mapping import map_books

if TYPE_CHECKING:
    import pandas as pd

COLUMNS = ("file", "probability", "success", "percentile", "compared_with", "words", "note")


def rank_books(
    books: Books, genre: str | None = None, model: PathLike | SuccessModel | None = None
) -> dict[str, list[Any]]:
    """`predict`'s table as a dict of columns, which needs no pandas."""
    opened = load_model(model)
    sets = opened.feature_sets()
    corpus = read_corpus(books)
    profiles = map_books(corpus, Profile(detailed=not isinstance(opened.scorer, WordScorer)))
    rows: list[dict[str, Any]] = []
    unknown_genres = set()
    for file, profile in add_tables(dict(profiles), sets).items() if sets else profiles:
        row = {"file": file.name, "words": int(profile["length"])}
        if reason := opened.why_unfit(profile):
            skip(file.name, f"no forecast, as {reason}")
            rows.append(row | {"note": f"No forecast: {reason}."})
            continue
        typed = genre or file.metadata.get("genre")
        forecast = opened.forecast(profile, typed)
        if typed and not forecast.genre:
            unknown_genres.add(typed)
            row["note"] = unknown_genre_note(opened, typed)
        rows.append(row | vars(forecast))
        rows[-1]["compared_with"] = opened.standing.peers_name(forecast.genre)
    if not rows:
        raise InputError("None of the books could be read.")
    for typed in sorted(unknown_genres):
        note(unknown_genre_note(opened, typed))
    rows.sort(key=lambda row: (-row.get("percentile", -1), -row.get("margin", 0), row["file"]))
    return {column: [row.get(column) for row in rows] for column in COLUMNS}


def predict(
    books: Books, genre: str | None = None, model: PathLike | SuccessModel | None = None
) -> "pd.DataFrame":
    """A row for each book, best `percentile` first. `genre` overrides the books' own.

    A text that cannot be judged has no figures, and its `note` says why.
    """
    import pandas as pd

    kinds = {"probability": "float64", "percentile": "float64", "success": "boolean"}
    return pd.DataFrame(rank_books(books, genre, model)).astype(kinds)


def unknown_genre_note(model: SuccessModel, typed: str) -> str:
    return (
        f"The reference books have no genre “{typed}”, "
        f"so the comparison is with {model.standing.peers_name('')}."
    )
