"""Every phrase of a batch of posts that might name a work, paired with those works."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from rapidfuzz.distance import OSA

from belletrist.catalogue.names import LONGEST_NAME, TYPO_LETTERS, NameIndex
from belletrist.catalogue.spelling import Indexes, Keys, Mark, Mask, expand, likeness
from belletrist.forum.linking.cues import Cue
from belletrist.forum.linking.ordinary import Phrases
from belletrist.forum.linking.prose import ENCLOSING, SENTENCE_END, Prose, has

NAMESAKES_RANKED = 3
NAMESAKES_SEARCHED_FOR_AUTHOR = 1000
SAME_NAME = 0.6  # The likeness of a surname and a usual misspelling of it.
EVERYDAY = 3.0  # The commonness from which a phrase needs some other sign of being a title.
LETTERS_PER_TYPO = 7
_BEFORE, _AFTER = np.arange(-4, 0), np.arange(6)


@dataclass(frozen=True)
class Candidates:
    """Phrases, as ranges of words without a leading article, and the names that they match."""

    first: Indexes
    stop: Indexes
    # One entry for each pair of a phrase and a name, ordered by phrase and then by popularity.
    phrase: Indexes
    name: Indexes
    typos: Indexes


def find_candidates(prose: Prose, names: NameIndex, phrases: Phrases) -> Candidates:
    first, stop, keys = _openings(prose, names)
    kept = _could_be_titles(prose, phrases, first, stop, keys)
    first, stop, low, high = first[kept], stop[kept], *names.named(keys[kept])
    first, stop, low, high = (array[high > low] for array in (first, stop, low, high))
    phrase, name = _namesakes(prose, names, first, stop, low, high)

    near_first, near_stop = _title_like(prose, first << 32 | stop)
    near_phrase, near_name, typos = _misspelt(prose, names, near_first, near_stop)
    # An exact match with a short word beside it is no typo.
    work, near_work = names.works[name], names.works[near_name]
    new = ~np.isin(near_first[near_phrase] << 32 | near_work, first[phrase] << 32 | work)
    new &= ~np.isin(near_stop[near_phrase] << 32 | near_work, stop[phrase] << 32 | work)
    used, near_phrase = np.unique(near_phrase[new], return_inverse=True)
    return Candidates(
        first=np.append(first, near_first[used]),
        stop=np.append(stop, near_stop[used]),
        phrase=np.append(phrase, near_phrase + len(first)),
        name=np.append(name, near_name[new]),
        typos=np.append(np.zeros_like(name), typos[new]),
    )


def neighbours(prose: Prose, first: Indexes, stop: Indexes) -> Keys:
    """The signatures of the name-like words just before and just after each phrase."""
    return prose.name_signatures[np.hstack([first[:, None] + _BEFORE, stop[:, None] + _AFTER])]


def author_likeness(nearby: Keys, signatures: Keys) -> NDArray[np.float32]:
    """How well the best of each row's nearby words matches each of that row's signatures."""
    best = np.zeros(signatures.shape, np.float32)
    for words in nearby.T:
        rows = np.flatnonzero(words)
        best[rows] = np.maximum(best[rows], likeness(words[rows, None], signatures[rows]))
    return best


def _openings(prose: Prose, names: NameIndex) -> tuple[Indexes, Indexes, Keys]:
    """Grow a phrase from every word for as long as some name opens with it."""
    first = np.flatnonzero(~prose.blank & ~prose.clitic)
    keys, found = prose.word_keys[first], []
    for size in range(1, LONGEST_NAME + 1):
        opening = names.may_open_a_name(keys)
        found.append((first[opening], first[opening] + size, keys[opening]))
        # "Snow" opens no name if the catalogue has "Snowcrash", so a capital gets a second word.
        first = first[opening | prose.capital[first] if size == 1 else opening]
        first = first[~has(prose.gaps[first + size], Mark.LINE)]
        if not len(first):
            break
        keys = prose.keys(first, first + size + 1)
    first, stop, keys = map(np.concatenate, zip(*found, strict=True))
    return first, stop, keys


def _could_be_titles(
    prose: Prose, phrases: Phrases, first: Indexes, stop: Indexes, keys: Keys
) -> Mask:
    """Leave out everyday phrases that nothing sets apart, which are most of the matches."""
    outer = first - (has(prose.cues[first - 1], Cue.THE | Cue.A) & prose.joined[first])
    left, right, following = prose.gaps[outer], prose.gaps[stop], prose.cues[stop]
    set_apart = (
        has(following, Cue.BY | Cue.SERIES)
        | (has(left, ENCLOSING) & has(right, ENCLOSING))
        | (has(left, Mark.LINE) & has(right, SENTENCE_END | Mark.DASH | Mark.COLON))
    )
    heads_sentence = prose.capital[first] & (
        has(following, Cue.IS) | ~prose.joined[stop] | prose.capital[stop] | (stop - first > 1)
    )
    kept = set_apart | prose.marked[first] | prose.marked[stop - 1]
    kept |= heads_sentence & ~prose.small[first] & ~has(prose.cues[first], Cue.PRONOUN)
    plain = np.flatnonzero(~kept & ~(prose.small[stop - 1] & (stop - first < 3)))
    kept[plain] = phrases.commonness(keys[plain])[:, 0] < EVERYDAY
    return kept & ~(prose.clitic[stop] & ~has(following, Cue.POSSESSIVE))


def _namesakes(
    prose: Prose, names: NameIndex, first: Indexes, stop: Indexes, low: Indexes, high: Indexes
) -> tuple[Indexes, Indexes]:
    """The best-known works of each name.

    Where an author stands beside the phrase, so do that author's works, and one of no known author.
    """
    phrase, name = expand(low, np.minimum(high, low + NAMESAKES_RANKED))
    credited = (
        has(prose.cues[stop], Cue.BY)
        | has(prose.cues[first - 1] | prose.cues[first - 2], Cue.POSSESSIVE)
        | (prose.capital[stop] & has(prose.gaps[stop], Mark.DASH | Mark.BRACKET | Mark.COMMA))
        | (prose.capital[first - 1] & has(prose.gaps[first], Mark.DASH | Mark.COLON))
    )
    crowded = np.flatnonzero(credited & (high - low > NAMESAKES_RANKED))
    which, other = expand(
        low[crowded] + NAMESAKES_RANKED,
        np.minimum(high, low + NAMESAKES_SEARCHED_FOR_AUTHOR)[crowded],
    )
    nearby = neighbours(prose, first[crowded], stop[crowded])[which]
    surnames = names.signatures[names.works[other], :1]
    matching = author_likeness(nearby, surnames)[:, 0] >= SAME_NAME
    unknown = np.flatnonzero(surnames[:, 0] == 0)
    matching[unknown[np.diff(which[unknown], prepend=-1) > 0]] = True
    phrase, name = np.append(phrase, crowded[which[matching]]), np.append(name, other[matching])
    order = np.argsort(phrase, kind="stable")
    return phrase[order], name[order]


def _title_like(prose: Prose, matched: Indexes) -> tuple[Indexes, Indexes]:
    """Unmatched phrases that are written as titles are, and so may be misspelt ones."""
    run_first, run_stop = prose.runs
    # A run may open with a word that only starts the sentence, or with the author's "'s".
    headed = prose.opens_sentence[run_first]
    owners = np.flatnonzero(has(prose.cues, Cue.POSSESSIVE) & np.roll(prose.capital, -1))
    owned = np.searchsorted(run_first, owners, side="right") - 1
    owners, owned = owners[owned >= 0], owned[owned >= 0]
    # A clause is what stands between a line's start or a quote, and "by" or the next such mark.
    edges = np.flatnonzero(
        has(prose.gaps[:-1], Mark.LINE | Mark.QUOTE | Mark.EMPHASIS) | has(prose.cues, Cue.BY)
    )
    first = np.concatenate([run_first, run_first[headed] + 1, owners + 1, edges[:-1]])
    stop = np.concatenate([run_stop, run_stop[headed], run_stop[owned], edges[1:]])
    first = first + has(prose.cues[first], Cue.THE | Cue.A)
    letters = prose.offsets[stop] - prose.offsets[first]
    sized = (letters >= TYPO_LETTERS[0]) & (letters <= TYPO_LETTERS[1])
    spans = np.setdiff1d(
        (first << 32 | stop)[sized & ~prose.blank[first] & ~prose.clitic[first]], matched
    )
    return spans >> 32, spans & 0xFFFFFFFF


def _misspelt(
    prose: Prose, names: NameIndex, first: Indexes, stop: Indexes
) -> tuple[Indexes, Indexes, Indexes]:
    phrase, name = names.near(prose, first, stop)
    start, end = prose.offsets[first[phrase]], prose.offsets[stop[phrase]]
    letters = prose.letters.astype(np.uint8).tobytes()
    written = map(letters.__getitem__, map(slice, start.tolist(), end.tolist()))
    typos = np.fromiter(map(OSA.distance, written, names.spellings(name)), np.intp, len(name))
    close = typos <= np.minimum((end - start) // LETTERS_PER_TYPO, 2)
    return phrase[close], name[close], typos[close]
