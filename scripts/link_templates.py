"""Made-up posts for the cases that real labelled posts hold too few of."""

import random

import numpy as np

from belletrist.catalogue.spelling import keys_of
from belletrist.catalogue.store import Catalogue
from belletrist.catalogue.titles import main_title, without_article
from belletrist.forum.linking.ordinary import Usage, shipped_phrases
from belletrist.reading.posts import Post

NAMING = (
    "I just finished {} and can't stop thinking about it.",
    "We read {} at school, and I hated it then.",
    "Has anyone here read {}?",
    "My sister gave me a copy of {} for my birthday.",
    "I'm halfway through {} at the moment.",
    "If you liked {}, you will like this too.",
    "{} is the best book I have read this year.",
    "{} is probably my favourite novel.",
    "{} was such a good read.",
    "The ending of {} made me cry.",
    "I would recommend {} to anyone.",
    "In his book {}, he argues the opposite.",
    "I picked up {} yesterday and am enjoying it so far.",
    "Novels like {} are hard to find.",
    "I loved {}, though the middle drags.",
)
CREDITED = (
    "I finished {} by {} last night.",
    "You could try {} by {}.",
    "{} by {} is worth a look.",
    "My favourite is {1}'s {0}.",
    "Currently reading:\n{} - {}",
)
EVERYDAY = (
    "{Word} is an important part of the job.",
    "{Word} is not something that you can teach.",
    "{Word} was never the problem with this plan.",
    "{Word} has nothing to do with it, in my opinion.",
    "They talked about the {word} for hours.",
    "I read that there was a {word} near the old town.",
    "The author never explains the {word}.",
    "It is a book about {word} and little else.",
    "We could all do with less {word}.",
    "Think of it as a small {word}, if that helps.",
)
DATED = (
    "I was born in {}.",
    "The book came out in {}, I think.",
    "It has been out of print since {}.",
    "I have the {} edition.",
    "It costs about {} in the shops.",
)
JOINTS = (" ", " of ", " of the ", " to ", " in ", " for ", " at the ")


def with_slip(text: str, rng: random.Random) -> str:
    """The text with one letter dropped, doubled, swapped or replaced, or two words run together."""
    at = rng.randrange(1, len(text) - 1)
    this, following = text[at : at + 2]
    slips = [following, this * 2 + following, following + this, "e" + following]
    return text[:at] + (following.lower() if this == " " else rng.choice(slips)) + text[at + 2 :]


def made_up_posts(catalogue: Catalogue, count: int = 250) -> list[Post]:
    rng = random.Random(0)
    famous = [w for w in catalogue.works(np.argsort(-catalogue.names.fame)[:8000]) if w.authors]
    titles = [(main_title(work.title), work) for work in famous]
    titles = [(title, work) for title, work in titles if title.isascii()]
    single = [(title, work) for title, work in titles if " " not in title]
    words = [without_article(title) for title, _ in titles if without_article(title).isalpha()]
    usual = shipped_phrases().commonness(keys_of(words))[:, Usage.LOWER_CASE]
    everyday = [word for word, commonness in zip(words, usual, strict=True) if commonness > 2]
    numbers = [(title, work) for title, work in single if title.isdigit()]

    def stranger() -> str:
        given, surname = (rng.choice(famous).authors[0].split() for _ in range(2))
        return f"{given[0]} {surname[-1]}"

    made = []
    for turn in range(count):
        title, work = rng.choice(single if turn % 2 else titles)
        dressed = rng.choice(("{}", "{}", '"{}"', "*{}*")).format(title)
        longer = title + rng.choice(JOINTS) + " ".join(rng.sample(words, rng.randint(1, 2)))
        word, author = rng.choice(everyday), work.authors[0]
        if len(surname := author.split()[-1]) > 5 and rng.random() < 0.5:
            author = author.replace(surname, with_slip(surname, rng))
        made += [
            (rng.choice(NAMING).format(dressed), [work.id]),
            (rng.choice(CREDITED).format(dressed, author), [work.id]),
            (rng.choice(CREDITED).format(dressed, stranger()), []),
            (rng.choice(NAMING).format(longer), []),
            (rng.choice(EVERYDAY).format(Word=word, word=word.lower()), []),
        ]
        if turn % 8 == 0:
            number, work = rng.choice(numbers)
            made += [(rng.choice(NAMING).format(number), [work.id])]
            made += [(text.format(number), []) for text in rng.sample(DATED, 2)]
    return [
        Post(f"made-up:{place}", text=text, fields={"work_ids": work_ids})
        for place, (text, work_ids) in enumerate(made)
    ]
