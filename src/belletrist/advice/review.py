"""A manuscript's assessment together with what else was asked for."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from belletrist.advice.assessment import Assessment, assess
from belletrist.advice.revision import Revision, compare_drafts
from belletrist.files import PathLike
from belletrist.reading.book import Book
from belletrist.reading.books import read_book
from belletrist.success.model import SuccessModel, load_model
from belletrist.text.tokens import tokenise

if TYPE_CHECKING:
    from belletrist.features.association.unusual import Associations
    from belletrist.mood.prediction import MoodScore


@dataclass(frozen=True)
class Review:
    """All that a report shows. A part that was not asked for is None."""

    assessment: Assessment
    revision: Revision | None = None
    moods: "list[MoodScore] | None" = None
    associations: "Associations | None" = None
    old_associations: "Associations | None" = None


def review_manuscript(
    book: Book | PathLike,
    genre: str | None = None,
    model: SuccessModel | PathLike | None = None,
    *,
    against: Book | PathLike | None = None,
    blurb: str | None = None,
    mood_model: PathLike | None = None,
    associations: bool = False,
    vectors: PathLike | None = None,
) -> Review:
    """Assess a book. `against` is an earlier draft, and `blurb` the text of its blurb."""
    given = [book] if against is None else [book, against]
    drafts = [draft if isinstance(draft, Book) else read_book(draft) for draft in given]
    tokens, opened = [tokenise(draft.text) for draft in drafts], load_model(model)
    new, *old = (assess(d, genre, opened, t) for d, t in zip(drafts, tokens, strict=True))
    revision = compare_drafts(new, tokens[0], old[0], tokens[1]) if old else None
    moods, found = None, []
    if blurb is not None:
        from belletrist.mood.prediction import blurb_moods

        moods = blurb_moods(blurb, model=mood_model)
    if associations:
        from belletrist.features.association.unusual import book_associations

        pairs = zip(drafts, tokens, strict=True)
        found = [book_associations(draft, its, vectors=vectors) for draft, its in pairs]
    return Review(new, revision, moods, *found)
