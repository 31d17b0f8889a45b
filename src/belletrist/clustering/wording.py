"""A book's words as style sees them: names marked, elisions split, and word pairs counted."""

from dataclasses import dataclass

import numpy as np

from belletrist.clustering.arrays import Integers, Mask
from belletrist.compiled import kernel
from belletrist.packed import pack_words
from belletrist.text.scan import NUMBER, PUNCTUATION
from belletrist.text.tokens import AFTER_BREAK, CAPITAL, Tokens

# Quotation marks, hyphens and brackets are left out: they follow the edition, not the author.
MARKS = frozenset(",.;:!?—")
PAIR_BITS = 17
_NEVER_LOWER_CASE = 5
_ANY_NAME = 1
_NEWLINE = 10
_MULTIPLIER = np.uint64(0x2545F4914F6CDD1D)


@dataclass(frozen=True)
class Wording:
    """Terms, which may repeat, with all their uses and their uses as a name."""

    terms: list[str]
    keys: Integers
    counts: Integers
    as_name: Integers


def read_wording(tokens: Tokens) -> tuple[Wording, Integers]:
    """The words and marks, and the counts of neighbouring pairs in hashed buckets."""
    types = len(tokens.vocabulary)
    as_name, last_use = _find_names(tokens)
    elided = np.array([at for at, term in enumerate(tokens.vocabulary) if "'" in term], np.intp)
    terms, tail_is_name = _split_elisions(tokens, elided, last_use[elided])
    counts = np.concatenate([tokens.counts, tokens.counts[elided]])
    as_name = np.concatenate([as_name, tokens.counts[elided] * tail_is_name])
    counts[:types] *= tokens.is_word | _is_mark(tokens, MARKS)
    keys = hash_terms(terms)

    pair_keys = np.where(as_name > 0, _ANY_NAME, keys) * (counts > 0)
    pair_keys[:types][tokens.kinds == NUMBER] = _ANY_NAME
    tail_keys = np.zeros(types, np.int64)
    tail_keys[elided] = pair_keys[types:]
    pairs = _count_pairs(tokens.ids, pair_keys, tail_keys, PAIR_BITS)
    return Wording(terms, keys, counts, as_name), pairs


def hash_terms(terms: list[str]) -> Integers:
    """A key for each term that is the same in every book and process."""
    return _hash_lines(pack_words(terms), len(terms))


def _is_mark(tokens: Tokens, marks: frozenset[str]) -> Mask:
    found = tokens.kinds == PUNCTUATION
    found[found] = [tokens.vocabulary[at] in marks for at in np.flatnonzero(found).tolist()]
    return np.asarray(found)


def _find_names(tokens: Tokens) -> tuple[Integers, Integers]:
    """For each type, its uses as a name and the position of its last use.

    A name has a capital even inside a sentence, or never goes without one, as after "Mr.".
    """
    continues = tokens.is_word | _is_mark(tokens, frozenset(","))
    capitals, inside, last_use = _count_capitals(tokens.ids, tokens.flags, continues)
    lower = tokens.counts - capitals
    is_name = (inside > lower) | ((lower == 0) & (capitals >= _NEVER_LOWER_CASE))
    # English "I" and "I'll" are no names.
    candidates = [tokens.vocabulary[at] for at in np.flatnonzero(is_name).tolist()]
    is_name[is_name] = [term[1:2] not in ("", "'") for term in candidates]
    return capitals * is_name, last_use


def _split_elisions(tokens: Tokens, elided: Integers, uses: Integers) -> tuple[list[str], Mask]:
    """The vocabulary with "l'amour" cut to "l'" and "amour" added; and which of those are names."""
    terms, is_name = list(tokens.vocabulary), []
    for at, end in zip(elided.tolist(), tokens.ends[uses].tolist(), strict=True):
        head, _, tail = terms[at].partition("'")
        terms[at] = head + "'"
        terms.append(tail)
        is_name.append(len(tail) > 2 and tokens.text[end - len(tail)].isupper())
    return terms, np.array(is_name, np.bool_)


@kernel
def _count_capitals(
    ids: Integers, flags: Integers, continues: Mask
) -> tuple[Integers, Integers, Integers]:
    capitals = np.zeros(len(continues), np.int64)
    inside = np.zeros(len(continues), np.int64)
    last_use = np.zeros(len(continues), np.int64)
    for position in range(len(ids)):
        type_id = ids[position]
        last_use[type_id] = position
        if flags[position] & CAPITAL:
            capitals[type_id] += 1
            if position and not flags[position] & AFTER_BREAK:
                inside[type_id] += continues[ids[position - 1]]
    return capitals, inside, last_use


@kernel
def _count_pairs(ids: Integers, keys: Integers, tail_keys: Integers, bits: int) -> Integers:
    counts = np.zeros(1 << bits, np.int32)
    shift = np.uint64(64 - bits)
    previous = np.uint64(0)
    for position in range(len(ids)):
        key = np.uint64(keys[ids[position]])
        if key:
            counts[((previous * _MULTIPLIER + key) * _MULTIPLIER) >> shift] += 1
            tail = np.uint64(tail_keys[ids[position]])
            previous = tail if tail else key
    return counts


@kernel
def _hash_lines(packed: Integers, lines: int) -> Integers:
    keys = np.empty(lines, np.uint64)
    line, key = 0, np.uint64(1)
    for byte in packed:
        key = (key ^ np.uint64(byte)) * _MULTIPLIER
        key ^= key >> np.uint64(29)
        if byte == _NEWLINE:
            keys[line] = key
            line, key = line + 1, np.uint64(1)
    return keys.view(np.int64)
