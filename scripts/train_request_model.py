"""Rebuild the shipped request model from the two openly licensed Reddit sets.

Usage: python -m scripts.train_request_model DATA_FOLDER
"""

import math
import random
import sys
from dataclasses import replace
from pathlib import Path

from belletrist.forum.requests.evaluation import train_requests
from belletrist.forum.requests.model import SHIPPED
from belletrist.reading.posts import iter_posts

# Half the training posts are requests, but in a real forum most posts are not.
SHARE_OF_REQUESTS = 0.25


def training_posts(data: Path) -> list[dict[str, str]]:
    """Every title alone, and equally many whole posts of each label.

    In the 2013 set most other posts are bare links, so trained on it as it is, a model takes
    any long post for a request.
    """
    titles, whole = [], {"0": [], "1": []}
    for year in (2013, 2019):
        for post in iter_posts(data / "forum" / f"requests-reddit-{year}.jsonl"):
            label = str(post.fields["label"])
            row = {"id": post.id, "thread_id": post.id, "title": post.title, "label": label}
            titles.append(row)
            if post.text.strip():
                whole[label].append(row | {"text": post.text})
    return titles + whole["0"] + random.Random(0).sample(whole["1"], len(whole["0"]))


def main(data: Path) -> None:
    model = train_requests(training_posts(data))
    odds = SHARE_OF_REQUESTS / (1 - SHARE_OF_REQUESTS)
    shifted = replace(model.classifier, intercept=model.classifier.intercept + math.log(odds))
    details = model.details | {"assumed_share_of_requests": SHARE_OF_REQUESTS}
    replace(model, classifier=shifted, details=details).save(SHIPPED)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
