"""What the ranker knows about each pair of a phrase and a work."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from belletrist.catalogue.names import NameIndex
from belletrist.catalogue.spelling import Indexes, Mark, Mask, expand, find_sorted, scramble
from belletrist.catalogue.titles import Form
from belletrist.forum.linking.candidates import (
    NAMESAKES_RANKED,
    SAME_NAME,
    Candidates,
    author_likeness,
    neighbours,
)
from belletrist.forum.linking.cues import Cue
from belletrist.forum.linking.ordinary import Phrases
from belletrist.forum.linking.prose import ENCLOSING, SENTENCE_END, Prose, has

Columns = dict[str, NDArray[Any]]


@dataclass(frozen=True)
class Evidence:
    """One entry for each pair. `start` and `end` are characters of the post numbered `post`."""

    post: Indexes
    start: Indexes
    end: Indexes
    work: Indexes
    by_author: Mask
    features: Columns


def gather_evidence(
    prose: Prose, found: Candidates, names: NameIndex, phrases: Phrases
) -> Evidence:
    first, stop = found.first, found.stop
    before = prose.cues[first - 1] * prose.joined[first]
    article = has(before, Cue.THE) + 2 * has(before, Cue.A)
    outer = first - (article > 0)
    about_phrase = {
        **_look(prose, outer, first, stop),
        **_commonness(prose, phrases, outer, first, stop),
        **_edges(prose, outer, stop),
        **_setting(prose, first, stop),
        **_people(prose, names, outer, first, stop),
    }
    features = {name: column[found.phrase] for name, column in about_phrase.items()}
    work = names.works[found.name].astype(np.intp)
    features |= _match(found, names, work, article[found.phrase])
    features |= _authors(prose, found, names, work, outer, features["credited"])
    features |= _rivals(prose, found, features) | _company(prose, found, features)

    opening = np.where(names.articles[found.name] > 0, outer[found.phrase], first[found.phrase])
    post = prose.text_of[opening]
    start = prose.starts[opening] - prose.text_starts[post]
    end = prose.ends[stop[found.phrase] - 1] - prose.text_starts[post]
    return Evidence(post, start, end, work, features["author_beside"], features)


def _look(prose: Prose, outer: Indexes, first: Indexes, stop: Indexes) -> Columns:
    """How the phrase itself is written."""
    phrase, word = expand(first, stop)

    def count(flagged: Mask) -> NDArray[Any]:
        return np.bincount(phrase, flagged, len(first))

    content = ~prose.small[word] & ~prose.number[word] & ~has(prose.cues[word], Cue.SELF)
    content_words, inner = count(content), word > first[phrase]
    capitals = count(content & prose.capital[word])
    return {
        "one_word": stop - first == 1,
        "words": np.log(np.minimum(stop - first, 6)),
        "letters": np.log(np.clip(prose.offsets[stop] - prose.offsets[first], 2, 30)),
        "capital_share": capitals / np.maximum(content_words, 1),
        "all_capitalised": (capitals == content_words) & (capitals > 0),
        "opens_with_capital": prose.capital[first] | prose.capital[outer],
        "marked_capitals": np.minimum(count(prose.marked[word]), 2),
        "marked_article": prose.marked[outer] & (outer < first),
        "lower_case_article": ~prose.capital[outer] & (outer < first),
        "shouted": count(has(prose.finals[word], Mark.CAPITAL)) == stop - first,
        "number": count(prose.number[word]) == stop - first,
        "crosses_sentences": count(inner & prose.opens_sentence[word]) > 0,
        "crosses_punctuation": count(inner & ~prose.joined[word]) > 0,
    }


def _commonness(
    prose: Prose, phrases: Phrases, outer: Indexes, first: Indexes, stop: Indexes
) -> Columns:
    phrase, word = expand(first, stop)
    bare = phrases.commonness(prose.keys(first, stop))
    rarest = np.full(len(first), np.inf, np.float32)
    np.minimum.at(rarest, phrase, phrases.commonness(prose.word_keys[word])[:, 0])
    return {
        "common_phrase": bare[:, 0],
        "common_name": bare[:, 1],
        "common_as_written": phrases.commonness(prose.keys(outer, stop))[:, 0],
        "rarest_word": rarest,
    }


def _edges(prose: Prose, outer: Indexes, stop: Indexes) -> Columns:
    """The punctuation and the words on either side."""
    left, right = prose.gaps[outer], prose.gaps[stop]
    before = prose.cues[outer - 1] * ~prose.opens_sentence[outer]
    after = prose.cues[stop] * ~prose.opens_sentence[stop]
    joined_left, joined_right = prose.joined[outer], prose.joined[stop]
    capital_left = prose.capital[outer - 1] & joined_left
    capital_right = prose.capital[stop] & joined_right & ~has(after, Cue.BY)
    link_left = joined_left & prose.joined[outer - 1] & prose.capital[outer - 2]
    link_right = joined_right & prose.joined[stop + 1]
    link_right &= prose.capital[stop + 1] | (
        has(prose.cues[stop + 1], Cue.THE) & prose.capital[stop + 2]
    )
    columns = {
        "enclosed": has(left, ENCLOSING) & has(right, ENCLOSING) & ~prose.clitic[stop],
        "half_enclosed": has(left, Mark.QUOTE) != has(right, Mark.QUOTE),
        "opens_post": prose.blank[outer - 1],
        "ends_post": prose.blank[stop],
        "opens_line": has(left, Mark.LINE),
        "ends_line": has(right, Mark.LINE),
        "opens_sentence": prose.opens_sentence[outer],
        "ends_sentence": has(right, SENTENCE_END),
        "question": has(right, Mark.QUESTION),
        "hyphenated": (left == Mark.DASH.value) | (right == Mark.DASH.value),
        "capital_before": capital_left & ~prose.opens_sentence[outer - 1],
        "opener_before": capital_left & prose.opens_sentence[outer - 1],
        "capital_after": capital_right,
        "number_after": prose.number[stop] & joined_right,
        "of_capital_before": link_left & has(before, Cue.OF),
        "link_capital_before": link_left & has(before, Cue.PLACE | Cue.AND),
        "of_capital_after": link_right & has(after, Cue.OF),
        "link_capital_after": link_right & has(after, Cue.PLACE),
        "and_capital_after": link_right & has(after, Cue.AND),
        "subtitle_after": has(right, Mark.COLON) & prose.capital[stop] & ~has(right, Mark.LINE),
        "title_before": has(left, Mark.COLON) & prose.marked[outer - 1] & ~has(left, Mark.LINE),
        "read_just_before": has(prose.cues[outer - 2] | prose.cues[outer - 3], Cue.READ),
    }
    for mark in (Mark.COMMA, Mark.DASH, Mark.BRACKET):
        columns[f"{mark.name}_before".lower()] = has(left, mark)
        columns[f"{mark.name}_after".lower()] = has(right, mark)
    for cue in (Cue.BY, Cue.AND, Cue.OF, Cue.POSSESSIVE, Cue.IS, Cue.BOOK):
        columns[f"{cue.name}_before".lower()] = has(before, cue)
        columns[f"{cue.name}_after".lower()] = has(after, cue)
    for cue in (Cue.DETERMINER, Cue.PLACE, Cue.READ, Cue.OFFER):
        columns[f"{cue.name}_before".lower()] = has(before, cue)
    columns["series_after"] = has(after, Cue.SERIES)
    columns["medium_after"] = has(after, Cue.SCREEN | Cue.WEB)
    columns["plain_word_after"] = joined_right & (after == 0) & ~prose.capital[stop]
    return columns


def _setting(prose: Prose, first: Indexes, stop: Indexes) -> Columns:
    """Whether the sentence and the post read as being about books, and how they use capitals."""
    sentence, post = prose.sentence_of[first], prose.text_of[first]

    def around(flagged: Mask, group_of: Indexes, group: Indexes) -> NDArray[Any]:
        words = np.flatnonzero(flagged)
        groups = np.bincount(group_of[words], minlength=group_of[-1] + 1)[group]
        inside = np.searchsorted(words, stop) - np.searchsorted(words, first)
        return np.maximum(groups - inside, 0)

    columns = {}
    length = np.diff(prose.first_words)[post]
    for cue in (Cue.BOOK, Cue.SCREEN, Cue.WEB):
        flagged = has(prose.cues, cue)
        in_sentence = around(flagged, prose.sentence_of, sentence)
        columns[f"{cue.name}_in_sentence".lower()] = np.minimum(in_sentence, 2)
        density = around(flagged, prose.text_of, post) / (length + 30)
        columns[f"{cue.name}_in_post".lower()] = np.sqrt(np.minimum(density, 0.05))
    others = np.maximum(np.bincount(prose.sentence_of)[sentence] - (stop - first), 0)
    return columns | {
        "post_length": np.log(np.minimum(length, 300)),
        "rest_of_sentence": np.log1p(np.minimum(others, 30)),
        "sentence_capitals": around(prose.marked, prose.sentence_of, sentence) / (others + 3),
        "no_other_capitals": around(prose.marked, prose.text_of, post) == 0,
    }


def _people(
    prose: Prose, names: NameIndex, outer: Indexes, first: Indexes, stop: Indexes
) -> Columns:
    """Whether the phrase is part of an author's name, and whether someone is credited with it."""
    in_author = np.zeros(len(prose), bool)
    opening = np.flatnonzero(prose.capital)
    for size in (2, 3, 4):
        opening = opening[prose.joined[opening + size - 1] & prose.capital[opening + size - 1]]
        known = opening[find_sorted(names.author_keys, prose.keys(opening, opening + size))[1]]
        in_author[known[:, None] + np.arange(size)] = True
    by = has(prose.cues[stop], Cue.BY)
    owner = has(prose.cues[outer - 1], Cue.POSSESSIVE) & prose.capital[outer - 2]
    beside = (in_author[stop] & ~has(prose.gaps[stop], SENTENCE_END)) | (
        in_author[outer - 1] & has(prose.gaps[outer], Mark.DASH | Mark.COLON)
    )
    return {
        "is_author": in_author[first] & in_author[stop - 1],
        "is_surname": find_sorted(names.surname_keys, prose.keys(outer, stop))[1],
        "after_by": has(prose.cues[first - 2], Cue.BY) & prose.capital[first - 1],
        "by_name": by & prose.capital[stop + 1],
        "credited": (by & prose.capital[stop + 1]) | (owner & prose.marked[outer - 2]) | beside,
    }


def _match(found: Candidates, names: NameIndex, work: Indexes, article: Indexes) -> Columns:
    """How closely the phrase matches the work's name, and how well known the work is."""
    forms, expected = names.forms[found.name], names.articles[found.name]
    return {
        **{f"form_{form.name.lower()}": forms == form for form in Form if form != Form.FULL},
        "typos": found.typos,
        "respaced": (found.stop - found.first)[found.phrase] != names.word_counts[found.name],
        "article_kept": (expected > 0) & (article == expected),
        "article_dropped": (expected > 0) & (article == 0),
        "article_changed": (article > 0) & (article != expected),
        "fame": names.fame[work],
        "fame_unknown_throughout": np.full(len(work), not names.has_fame),
    }


def _authors(
    prose: Prose, found: Candidates, names: NameIndex, work: Indexes, outer: Indexes, credited: Mask
) -> Columns:
    signatures = names.signatures[work]
    likeness = author_likeness(neighbours(prose, outer, found.stop)[found.phrase], signatures)
    surname, given = likeness[:, :3].max(axis=1), likeness[:, 3]
    beside = (surname >= SAME_NAME) | ((surname >= 0.4) & (given >= 0.9))

    words = np.flatnonzero(prose.name_signatures)
    written = scramble(prose.name_signatures[words]) + prose.text_of[words].astype(np.uint64)
    wanted = scramble(signatures[:, 0]) + prose.text_of[outer[found.phrase]].astype(np.uint64)
    in_post = find_sorted(np.sort(written), wanted)[1]
    return {
        "author_beside": beside,
        "author_likeness": np.maximum(surname - 0.4, 0),
        "author_in_post": in_post | beside,
        "other_author": credited & (signatures[:, 0] > 0) & ~beside & ~in_post,
    }


def _company(prose: Prose, found: Candidates, features: Columns) -> Columns:
    """How many other phrases nearby are plainly titles, as in a list of books."""
    whole = ~(features["capital_before"] | features["capital_after"] | features["is_author"])
    distinctive = ~features["one_word"] & (features["common_phrase"] < 2) & (found.typos == 0)
    plain_pairs = whole & features["all_capitalised"] & (distinctive | features["author_beside"])
    first, stop = found.first[found.phrase], found.stop[found.phrase]
    plain = np.unique(first[plain_pairs])
    own = np.searchsorted(plain, stop) - np.searchsorted(plain, first)
    post = prose.text_of[first]

    def others(reach: int) -> NDArray[Any]:
        low = np.maximum(first - reach, prose.first_words[post])
        high = np.minimum(stop + reach, prose.first_words[post + 1])
        return np.log1p(np.searchsorted(plain, high) - np.searchsorted(plain, low) - own)

    return {"titles_close_by": others(8), "titles_around": others(60)}


def _rivals(prose: Prose, found: Candidates, features: Columns) -> Columns:
    """How the pair stands against other works of that name, and longer names around it."""
    phrase, count = found.phrase, len(found.first)

    def best(values: NDArray[Any]) -> NDArray[Any]:
        highest = np.full(count, -np.inf)
        np.maximum.at(highest, phrase, values.astype(np.float64))
        return highest

    author = features["author_beside"].astype(int) + features["author_in_post"]
    fit = author * 4 + features["fame"] - features["article_changed"] * 2
    fit = fit - features["article_dropped"] - features["form_main"] / 2
    fit = fit - features["form_part"] - features["form_series"] * 3
    tied = np.bincount(phrase, fit == best(fit)[phrase], count)[phrase]

    size = found.stop - found.first
    owner, word = expand(found.first, found.stop)
    titled = (best(features["capital_share"]) >= 0.5) | (size > 2)
    longest = np.zeros(len(prose), np.intp)
    np.maximum.at(longest, word, (size * titled)[owner])
    return {
        "behind_a_namesake": np.minimum(best(fit)[phrase] - fit, 2),
        "namesake_has_the_author": best(author)[phrase] > author,
        "tied_namesakes": np.log(np.minimum(tied, NAMESAKES_RANKED)),
        "inside_a_longer_name": (np.maximum(longest[found.first], longest[found.stop - 1]) > size)[
            phrase
        ],
    }
