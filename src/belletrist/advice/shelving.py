"""A catalogue with moods: building one, and searching it by mood."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from belletrist.advice.suggestions.index import highest
from belletrist.advice.suggestions.shelf import open_shelf
from belletrist.advice.suggestions.vocabulary import moods_named
from belletrist.catalogue.store import Catalogue, open_catalogue
from belletrist.errors import MissingResource, UsageError, choose, note
from belletrist.files import PathLike

if TYPE_CHECKING:
    import pandas as pd

    from belletrist.mood.model import MoodModel
    from belletrist.reading.tables import Table

MOST_RESULTS = 100_000


def build_catalogue(
    tables: "Table | Iterable[Table]",
    folder: PathLike,
    *,
    mood_model: "PathLike | MoodModel | None" = None,
) -> Catalogue:
    """Index the tables' works for linking and, if they have blurbs or tags, for suggestions.

    Each blurb is encoded here, once; a rebuild in the same folder encodes only new blurbs.
    """
    from belletrist.advice.suggestions.stocking import stock_shelf
    from belletrist.catalogue import building
    from belletrist.mood.model import load_mood_model
    from belletrist.resources.encoder import load_encoder

    given = None if mood_model is None else load_mood_model(mood_model)

    def enrich(catalogue: Catalogue, temporary: Path) -> None:
        if not (catalogue.manifest["with_blurb"] or catalogue.manifest["with_tags"]):
            return
        try:
            encoder = load_encoder()
        except MissingResource as error:
            note(f"This catalogue will serve linking, but not moods or suggestions. {error}")
            return
        stock_shelf(catalogue, temporary, load_mood_model(given), encoder, previous=folder)

    return building.build_catalogue(tables, folder, enrich=enrich)


def catalogue_moods(catalogue: PathLike | Catalogue) -> list[str]:
    """The moods that a catalogue can be searched by."""
    return list(open_shelf(open_catalogue(catalogue)).moods)


def search_moods(
    moods: str | Sequence[str], catalogue: PathLike | Catalogue, limit: int = 20
) -> "pd.DataFrame":
    """The works most likely to have all the moods: `work_id`, `title`, `score` and `authors`.

    `score` is the product of the moods' probabilities. "funny" or "sad" finds its mood.
    """
    import pandas as pd

    return pd.DataFrame(mood_columns(moods, catalogue, limit))


def mood_columns(
    moods: str | Sequence[str], catalogue: PathLike | Catalogue, limit: int = 20
) -> dict[str, list[Any]]:
    """The rows of `search_moods`, as plain columns."""
    check_limit(limit, MOST_RESULTS)
    opened = open_catalogue(catalogue)
    shelf = open_shelf(opened)
    asked = [moods] if isinstance(moods, str) else moods
    names = {_mood_for(name, shelf.moods) for each in asked for name in each.split(",") if name}
    if not names:
        raise UsageError(f"Name at least one mood of {', '.join(shelf.moods)}.")
    wanted = [shelf.entries.moods[at] for at, mood in enumerate(shelf.moods) if mood in names]
    scores = np.prod(wanted, axis=0) if len(wanted) > 1 else wanted[0]
    best = [position for position in highest(scores, limit) if scores[position] > 0]
    works = opened.works(shelf.entries.rows[best])
    return {
        "work_id": [work.id for work in works],
        "title": [work.title for work in works],
        "score": [round(float(scores[position]), 6) for position in best],
        "authors": ["; ".join(work.authors) for work in works],
    }


def check_limit(limit: int, most: int) -> None:
    if not 1 <= limit <= most:
        raise UsageError(f"The number of works must be from 1 to {most:,}, not {limit}.")


def _mood_for(name: str, moods: list[str]) -> str:
    alike = [] if name.strip().lower() in moods else moods_named(name, moods)
    return alike[0] if len(alike) == 1 and len(name.split()) < 3 else choose(name, moods, "mood")
