"""What a request asks for: books and authors named, moods, a subject, and what is ruled out."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from belletrist.advice.suggest_authors import Author, find_authors
from belletrist.advice.suggest_shelf import Shelf
from belletrist.advice.suggest_vocabulary import ASKING_WORDS, WORD, folded_words, moods_named
from belletrist.catalogue.store import Catalogue, Work
from belletrist.forum.linking.linker import Mention
from belletrist.resources.words import FUNCTION_WORDS

Span = tuple[int, int]

_REFUSAL = re.compile(
    r"""\b(?:
        (?:do\ not|don'?t|did\ not|didn'?t|does\ not|doesn'?t|can'?t|cannot|couldn'?t|never)
        \ (?:\w+ly\ |tend\ to\ )?
        (?:like|liked|want|enjoy|enjoyed|care\ for|stand|need|involve|have|include|contain|feature
            |focus\ on|suggest|recommend|say|get\ into|do)
        |(?:is|are|was|were)n'?t|not|no|nothing|none\ of|without|neither|nor
        |(?:any|every)(?:thing|one|body)\ but|except|excluding|other\ than|besides
        |(?:apart|aside|away)\ from|rather\ than|instead\ of|(?:tired|sick|enough)\ of|bored\ (?:of|with)
        |(?:i|we)\ (?:\w+ly\ )?(?:hate|hated|dislike|disliked)|avoid|avoiding
        |non(?![-\ ]?fiction)(?=-)
    )\b(?!-one)""",
    re.I | re.X,
)
# These follow a negative without refusing anything.
_NO_REFUSAL = re.compile(
    r"\W*(?:(?:\w+ly|too|that|at all) )?(?:sure|only|just|matter|idea|clue|one|longer|necessar|"
    r"picky|fussy|opposed|averse|required|read\b|been|able|to be\b|to put|limit|prefer|problem)",
    re.I,
)
_SCOPE_END = re.compile(
    r"(?<!\b[A-Z])(?<!\b[DM]r)\.|[;:!?\n()]|\s[-–—]+\s|,(?! ?(?:[\w'-]+ ){0,2}[\w'-]+(?:,| n?or ))"
    r"(?! ?n?or )|\b(?i:but|though|although|just|please|because|since|so|if|instead|rather|"
    r"something|and (?:i|with|is|has|that|set))\b|\bI\b"
)
_LIST_JOINT = re.compile(r",|/|\b(?:or|nor|and)\b", re.I)
_SENTENCE = re.compile(r"[^.!?\n]+")
_LONGEST_SCOPE = 160
_ASKING = re.compile(
    r"\b(?:looking|want|suggest|recommend|need|prefer|something|anything|books?|would like|"
    r"interested|love|enjoy)",
    re.I,
)
_OPENING = re.compile(r"\b(?:i|we)(?:'d| would)?(?: \w+ly| also)? (?:love|like)\b", re.I)
_COMPARING = re.compile(
    r"\b(?:like|similar|fans?|read|finished|loved?|liked|enjoy(?:ed)?|favou?rites?|vein|style)\b",
    re.I,
)
_TO_READ = re.compile(r"\b(?:to|should (?:i|we)|can i) read\b|(?:'d|would) (?:like|love)\b", re.I)
_BY = re.compile(r"\b(?:[a-z]+ (?:by|from)|(?i:(?:start|begin) with|get into|best|which)) $")
_OWN_BOOKS = re.compile(r"(?:'s)? (?:best |\w+est )?(?:book|novel|work|stor)", re.I)
_DEGREE = frozenset("heavy heavily big huge fan overly super involved included".split())
_NON_FICTION = re.compile(
    r"\b(?:non[- ]?fiction|(?:auto)?biograph|memoir|true stor|self[- ]help|textbook|learn)", re.I
)
_FICTION = re.compile(r"(?<!non-)(?<!non )\b(?:fiction|novels?|fantasy|protagonist)\b", re.I)
_SPELT_OUT = {
    re.compile(r"\bsci[- ]?fi\b|\bsf\b", re.I): "science fiction",
    re.compile(r"\bya\b", re.I): "young adult",
    re.compile(r"\bww ?(?:2|ii)\b", re.I): "World War II",
    re.compile(r"\bww ?(?:1|i)\b", re.I): "World War I",
    re.compile(r"\bnon[- ]fiction\b", re.I): "nonfiction",
}


@dataclass
class Request:
    """`wishes` are the sentences that are left, each with its weight. `form` is 1 where fiction
    is wanted, -1 for non-fiction, and otherwise 0.
    """

    named: list[Work] = field(default_factory=list)
    liked: list[Work] = field(default_factory=list)
    wanted_authors: list[Author] = field(default_factory=list)
    liked_authors: list[Author] = field(default_factory=list)
    refused_authors: list[Author] = field(default_factory=list)
    moods: list[str] = field(default_factory=list)
    refused_moods: list[str] = field(default_factory=list)
    refused_subjects: list[str] = field(default_factory=list)
    wishes: list[tuple[str, float]] = field(default_factory=list)
    form: int = 0


def read_request(
    text: str, mentions: Sequence[Mention], catalogue: Catalogue, shelf: Shelf
) -> Request:
    """Understand `text`, in which `mentions` are the books that it names."""
    request = Request()
    text = text.replace("’", "'")
    titles = [(mention.start, mention.end) for mention in mentions]
    refusals = list(_refusals(_masked(text, titles, "X")))
    taken = []
    for mention, span in zip(mentions, titles, strict=True):
        work = catalogue.work(catalogue.row_of(mention.work_id) or 0)
        request.named.append(work)
        if not _within(span, refusals):
            request.liked.append(work)
        # A title that the shelf cannot describe may at least say something itself.
        if _within(span, refusals) or shelf.position_of(work.row) is not None:
            taken.append(span)
    for author, span in find_authors(_masked(text, titles, "#"), catalogue, shelf):
        taken.append(span)
        if not _credits_a_title(text, span, titles):
            _place_author(request, author, _masked(text, titles, "X"), span, refusals)
    rest = _masked(text, taken, " ")
    for _, start, end in refusals:
        for item in _LIST_JOINT.split(_spelt_out(rest[start:end])):
            _refuse(request, item, shelf.moods)
    rest = _spelt_out(_masked(rest, [(cue, end) for cue, _, end in refusals], " "))
    request.form += bool(_FICTION.search(rest)) - bool(_NON_FICTION.search(rest))
    request.form = max(-1, min(1, request.form))
    request.moods = [m for m in moods_named(rest, shelf.moods) if m not in request.refused_moods]
    request.wishes = list(_wishes(rest))
    return request


def subject_words(text: str) -> list[str]:
    return [word for word in folded_words(text) if _tells_of_a_subject(word)]


def _tells_of_a_subject(word: str) -> bool:
    return word not in FUNCTION_WORDS and word not in ASKING_WORDS


def _masked(text: str, spans: Sequence[Span], filler: str) -> str:
    for start, end in spans:
        text = text[:start] + filler * (end - start) + text[end:]
    return text


def _refusals(text: str) -> Iterator[tuple[int, int, int]]:
    """Where each refusal's cue starts, and the span of what is refused."""
    for cue in _REFUSAL.finditer(text):
        start = cue.end()
        if _NO_REFUSAL.match(text, start):
            continue
        if cue.group().lower() == "non":
            word = WORD.match(text, start + 1)
            yield cue.start(), start, word.end() if word else start
            continue
        end = _SCOPE_END.search(text, start, start + _LONGEST_SCOPE)
        yield cue.start(), start, end.start() if end else min(len(text), start + _LONGEST_SCOPE)


def _within(span: Span, refusals: Sequence[tuple[int, int, int]]) -> bool:
    return any(start <= span[0] < end for _, start, end in refusals)


def _credits_a_title(text: str, author: Span, titles: Sequence[Span]) -> bool:
    after = (text[end : author[0]] for _, end in titles if 0 <= author[0] - end < 12)
    before = (text[author[1] : start] for start, _ in titles if 0 <= start - author[1] < 6)
    return any(re.fullmatch(r"[\"”'*_, ]*(?:by|from|[-–—(]) *", gap) for gap in after) or any(
        re.fullmatch(r"(?:'s?)?[\"“*_ ]+", gap) for gap in before
    )


def _place_author(
    request: Request,
    author: Author,
    text: str,
    span: Span,
    refusals: Sequence[tuple[int, int, int]],
) -> None:
    lead_in = re.split(r"[!?\n]|(?<=\w\w)\.", text[: span[0]])[-1]
    asks_for_them = _BY.search(lead_in) or _OWN_BOOKS.match(text, span[1])
    compares = _COMPARING.search(_TO_READ.sub("", lead_in).rpartition(" but ")[2])
    if _within(span, refusals):
        request.refused_authors.append(author)
    elif (asks_for_them and not compares) or span[1] - span[0] == len(text.strip()):
        request.wanted_authors.append(author)
    else:
        request.liked_authors.append(author)


def _refuse(request: Request, item: str, moods: Sequence[str]) -> None:
    words = [word for word in subject_words(item) if word not in _DEGREE]
    if words in (["fiction"], ["nonfiction"]):
        request.form += 1 if words == ["nonfiction"] else -1
    elif words:
        request.refused_subjects.append(" ".join(words))
        if len(words) <= 2:
            request.refused_moods += moods_named(item, moods)


def _spelt_out(text: str) -> str:
    for short, long in _SPELT_OUT.items():
        text = short.sub(long, text)
    return text


def _wishes(text: str) -> Iterator[tuple[str, float]]:
    """Sentences without their asking words, which would find books about books."""
    weight = 1.0
    for sentence in _SENTENCE.findall(text):
        words = WORD.findall(_OPENING.sub(" ", sentence))
        telling = [at for at, word in enumerate(words) if _tells_of_a_subject(word.lower())]
        if telling:
            inner = words[telling[0] : telling[-1] + 1]
            wish = " ".join(word for word in inner if word.lower() not in ASKING_WORDS)
            # The first sentence is usually the post's title.
            yield wish, max(weight, 0.5 if _ASKING.search(sentence) else 0.25)
            weight = 0.0
