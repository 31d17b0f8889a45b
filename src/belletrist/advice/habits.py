"""Words that a manuscript leans on, and phrases that it repeats."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from belletrist.advice.arc import Arc
from belletrist.resources.words import FUNCTION_WORDS
from belletrist.success.profiles import subject_words
from belletrist.success.reference import Reference
from belletrist.text.scan import MULTIPLIER
from belletrist.text.tags import has_tag
from belletrist.text.tokens import AFTER_BREAK, Tokens

SHOWN = 8
FEWEST_USES = 4
PHRASE_LENGTHS = range(3, 9)
_FILLERS = "just very quite rather perhaps almost even still somehow something once".split()
_CANDIDATES_PER_LENGTH = 60


@dataclass(frozen=True)
class Habit:
    """`places` are fractions of the way through the book; `where` names the busiest stretches.

    `ratio` is a word's rate over the reference prose's, or None where that hardly has it.
    """

    text: str
    count: int
    places: list[float]
    where: list[tuple[str, int]]
    ratio: float | None = None


def overused_words(
    tokens: Tokens, reference: Reference, arc: Arc
) -> tuple[list[Habit], list[Habit]]:
    """Verbs, modifiers and fillers, often tics; and nouns, which are often the subject."""
    rows = {word: row for row, word in enumerate(reference.words)}
    found = np.array([rows.get(word, -1) for word in tokens.vocabulary])
    rarest = np.quantile(reference.usual_rates, 0.05)
    expected = np.where(found < 0, rarest, reference.usual_rates[found]) * tokens.word_count
    ceiling = np.where(found < 0, rarest, reference.high_rates[found]) * tokens.word_count
    counts = np.where(tokens.among(_FILLERS), tokens.counts, subject_words(tokens)) * tokens.is_word
    over = (counts >= FEWEST_USES) & (counts > ceiling + np.sqrt(ceiling))
    over &= [len(word) > 2 and "'" not in word for word in tokens.vocabulary]
    surprise = np.where(over, counts * np.log(counts.clip(1) / expected) - counts + expected, 0)
    as_noun = has_tag(tokens, "NN", "NNS", "NNP", "NNPS", "CD", "FW")
    is_noun = np.bincount(tokens.ids, as_noun, len(counts)) * 2 > tokens.counts

    def habits(eligible: NDArray[np.bool_]) -> list[Habit]:
        best = np.argsort(-surprise * eligible, kind="stable")[:SHOWN]
        return [
            _habit(
                tokens.vocabulary[type_id],
                np.flatnonzero(tokens.word_ids == type_id),
                arc,
                float(counts[type_id] / expected[type_id]) if found[type_id] >= 0 else None,
            )
            for type_id in best
            if over[type_id] and eligible[type_id]
        ]

    return habits(~is_noun), habits(is_noun)


def repeated_phrases(tokens: Tokens, arc: Arc) -> list[Habit]:
    """Runs of words without punctuation that recur, the most noticeable first."""
    ids, positions = tokens.word_ids, tokens.word_positions
    joined = (np.diff(positions) == 1) & (tokens.flags[positions[1:]] & AFTER_BREAK == 0)
    # Rare words make a repeat noticeable; names and function words do not.
    rarity = np.log(len(ids) / tokens.counts) * (subject_words(tokens) > 0)
    rarity[tokens.among(FUNCTION_WORDS)] = 0.8
    starts, keys = np.arange(len(ids)), tokens.hashes[ids]
    candidates = []
    for length in range(2, PHRASE_LENGTHS.stop):
        room = starts + length <= len(ids)
        starts, keys = starts[room], keys[room]
        whole = joined[starts + length - 2]
        starts = starts[whole]
        keys = (keys[whole] >> np.uint64(1)) * MULTIPLIER + tokens.hashes[ids[starts + length - 1]]
        _, first, phrase, counts = np.unique(
            keys, return_index=True, return_inverse=True, return_counts=True
        )
        if length in PHRASE_LENGTHS:
            weights = rarity[ids[starts[first, None] + np.arange(length)]]
            fewest = 2 if length > 4 or len(ids) < 10_000 else 3
            eligible = (counts >= fewest) & ((weights > 1).sum(axis=1) >= (2 if length < 5 else 1))
            scores = np.where(eligible, weights.sum(axis=1) * np.log(counts), 0)
            for best in np.argsort(-scores, kind="stable")[:_CANDIDATES_PER_LENGTH]:
                if eligible[best]:
                    candidates.append((-scores[best], length, starts[phrase == best]))
        # Only a phrase that recurs can grow into a longer one that does.
        starts, keys = starts[counts[phrase] > 1], keys[counts[phrase] > 1]

    taken = np.zeros(len(ids), np.bool_)
    phrases: list[Habit] = []
    for _, length, uses in sorted(candidates, key=lambda candidate: candidate[:2]):
        covered = uses[:, None] + np.arange(length)
        if taken[covered].any(axis=1).mean() < 0.5 and len(phrases) < SHOWN:
            taken[covered] = True
            opening, closing = positions[uses[0]], positions[uses[0] + length - 1]
            text = " ".join(tokens.text[tokens.starts[opening] : tokens.ends[closing]].split())
            phrases.append(_habit(text, uses, arc))
    return sorted(phrases, key=lambda habit: -habit.count)


def _habit(text: str, words: NDArray[np.intp], arc: Arc, ratio: float | None = None) -> Habit:
    uses = np.bincount(arc.stretch_at(words))
    busiest = [n for n in np.argsort(-uses, kind="stable")[:2].tolist() if uses[n]]
    return Habit(
        text,
        len(words),
        sorted(set((words / arc.stretches[-1].end).round(3).tolist())),
        [(arc.stretches[n].title, int(uses[n])) for n in busiest],
        ratio,
    )
