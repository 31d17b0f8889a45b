"""Scoring a shelf's works against a request."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from belletrist.advice.suggest_index import Positions, highest, unit
from belletrist.advice.suggest_request import Request, subject_words
from belletrist.advice.suggest_shelf import Shelf
from belletrist.advice.suggest_vocabulary import MOOD_PROMISES, moods_named, stems
from belletrist.catalogue.store import Catalogue
from belletrist.catalogue.titles import main_title
from belletrist.learning.text_model import Vectors
from belletrist.resources.encoder import Encoder

# What each kind of evidence is worth, beside the cosine between a blurb and the wishes.
LIKENESS = 0.9
SHARED_MOODS = 0.1
TERMS = 0.22
MOOD = 0.3
PROMISE = 0.3
REFUSED = 0.8
FORM = 0.12
ACCLAIM = 0.12
FAME = 0.02
SEQUEL = 0.07
NO_BLURB = 0.7

REFUSED_MOOD_ABOVE = 0.4
MOST_EXAMPLES = 12
MOST_WISHES = 12
MOST_TERMS = 40
_FURTHER_CANDIDATES = 500
_LANDMARKS = (
    "An unforgettable masterpiece, a beloved classic novel of world literature.",
    "A novel. When she meets a stranger, her life changes, and he must fight to survive a secret.",
    "A nonfiction book. Drawing on research and true accounts, the author explains and shows how.",
)


@dataclass(frozen=True)
class Ranking:
    """Scores of the works at `positions`. `likeness` has a column for each of `examples`."""

    positions: Positions
    scores: NDArray[np.float64]
    examples: list[str]
    likeness: Vectors
    terms: dict[str, float]


def rank(request: Request, catalogue: Catalogue, shelf: Shelf, encoder: Encoder) -> Ranking:
    examples = _examples(request, shelf)
    liked = [unit(shelf.vectors.directions(at).mean(axis=0)) for at in examples.values()]
    wish, strength = _wish(request, shelf, encoder, has_examples=bool(liked))
    acclaim, fiction, fact = _directions(_LANDMARKS, shelf, encoder)
    promises = _directions(_promises(request.moods), shelf, encoder)
    aim = strength * wish + ACCLAIM * acclaim + PROMISE * unit(promises.sum(axis=0))
    refusals = (*request.refused_subjects[:MOST_WISHES], *_promises(request.refused_moods))
    directions = np.vstack(
        [aim, unit(fiction - fact), *liked, _directions(refusals, shelf, encoder)]
    ).astype(np.float32)

    terms = _term_weights(request, shelf)
    holders, term_scores = _term_scores(terms, shelf)
    targets = unit(np.vstack([aim + LIKENESS * each for each in liked] or [aim]))
    positions = _candidates(
        request, shelf, targets, holders[highest(term_scores, _FURTHER_CANDIDATES)]
    )
    cosines = shelf.vectors.cosines(positions, directions)
    likeness, refused = np.split(cosines[:, 2:], [len(liked)], axis=1)
    moods = shelf.entries.moods[:, positions]

    scores = cosines[:, 0].astype(np.float64)
    if liked:
        scores += LIKENESS * (likeness.max(axis=1) + likeness.mean(axis=1)) / 2
        profile = np.mean([shelf.entries.moods[:, at].mean(axis=1) for at in examples.values()], 0)
        scores += SHARED_MOODS * (profile @ moods)
    # A few tags are nearer to a short request than any blurb can be.
    scores *= np.where(shelf.entries.digests[positions] > 0, 1, NO_BLURB)
    _, ours, theirs = np.intersect1d(positions, holders, assume_unique=True, return_indices=True)
    scores[ours] += TERMS * strength * term_scores[theirs]
    scores += FORM * np.tanh(8 * request.form * cosines[:, 1]) / 2
    scores -= REFUSED * (refused.max(axis=1, initial=0) - 0.1).clip(0)
    scores -= SEQUEL * shelf.entries.is_sequel[positions]
    scores += FAME * catalogue.names.fame[shelf.entries.rows[positions]]
    if request.moods:
        chances = moods[[shelf.moods.index(mood) for mood in request.moods]]
        scores += MOOD * (chances.max(axis=0) + chances.mean(axis=0)) / 2
    for mood in request.refused_moods:
        chances = moods[shelf.moods.index(mood)]
        scores -= np.where(chances > REFUSED_MOOD_ABOVE, np.inf, MOOD * chances)
    return Ranking(positions, scores, list(examples), likeness, terms)


def _examples(request: Request, shelf: Shelf) -> dict[str, Positions]:
    """The books and authors to be like, each with the positions of its works."""
    found = {main_title(work.title): shelf.position_of(work.row) for work in request.liked}
    examples = {title: np.array([at]) for title, at in found.items() if at is not None}
    examples |= {author.name: np.array(author.positions) for author in request.liked_authors}
    return dict(list(examples.items())[:MOST_EXAMPLES])


def _wish(
    request: Request, shelf: Shelf, encoder: Encoder, has_examples: bool
) -> tuple[Vectors, float]:
    """The direction of the subject asked for, and how much it should count."""
    wishes = sorted(request.wishes, key=lambda wish: -wish[1])[:MOST_WISHES]
    vectors = encoder.encode([text for text, _ in wishes]) - shelf.vectors.mean / 2
    total = np.array([weight for _, weight in wishes], np.float32) @ vectors
    words = {word for text, _ in wishes for word in subject_words(text)}
    has_subject = any(not moods_named(word, shelf.moods) for word in words)
    strength = 1.0 if has_subject and not has_examples else 0.7 if has_subject else 0.3
    return unit(total), strength


def _promises(moods: list[str]) -> tuple[str, ...]:
    return tuple(MOOD_PROMISES.get(mood, mood) for mood in dict.fromkeys(moods))


def _directions(texts: tuple[str, ...], shelf: Shelf, encoder: Encoder) -> Vectors:
    return unit(_encoded(texts, encoder) - shelf.vectors.mean)


@lru_cache(maxsize=64)
def _encoded(texts: tuple[str, ...], encoder: Encoder) -> Vectors:
    return encoder.encode(texts)


def _term_weights(request: Request, shelf: Shelf) -> dict[str, float]:
    """The stems of the wishes, weighted by their rarity and by their sentences."""
    weights: dict[str, float] = {}
    works = len(shelf.entries.rows)
    for text, weight in request.wishes:
        for stem in dict.fromkeys(stems(subject_words(text))):
            if holders := shelf.terms.count(stem):
                # The very rarest words are mostly slang and slips of the pen.
                rarity = float(np.log(1 + works / (holders + works / 500)))
                weights[stem] = weights.get(stem, 0) + weight * rarity
    return dict(sorted(weights.items(), key=lambda item: -item[1])[:MOST_TERMS])


def _term_scores(terms: dict[str, float], shelf: Shelf) -> tuple[NDArray[Any], NDArray[Any]]:
    """BM25, as a share of what the four weightiest terms could give."""
    if not terms:
        return np.empty(0, np.intp), np.empty(0)
    postings = [shelf.terms.postings(term) for term in terms]
    holders, slots = np.unique(np.concatenate([at for at, _ in postings]), return_inverse=True)
    shares = np.array(list(terms.values())) / sum(list(terms.values())[:4])
    parts = [weights * share for (_, weights), share in zip(postings, shares, strict=True)]
    return holders, np.bincount(slots, np.concatenate(parts)) * 2


def _candidates(
    request: Request, shelf: Shelf, targets: Vectors, by_terms: NDArray[Any]
) -> Positions:
    found: list[Any] = [author.positions for author in request.wanted_authors]
    if not found:
        found = [shelf.vectors.near(targets), by_terms]
        for mood in request.moods:
            chances = shelf.entries.moods[shelf.moods.index(mood)]
            found.append(highest(chances, _FURTHER_CANDIDATES))
    ordered = np.sort(np.concatenate(found).astype(np.intp))
    return ordered[np.diff(ordered, prepend=-1) > 0]
