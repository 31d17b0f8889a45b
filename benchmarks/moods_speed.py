"""Blurbs and posts a second, beside the usual recipe for the same kind of model.

Usage: python -m benchmarks.moods_speed [COUNT]

The recipe is scikit-learn's word and character TF-IDF with the full-precision MiniLM on ONNX
Runtime, in length-sorted batches of 32 cut at 256 tokens, as sentence-transformers runs it.
It downloads that network (90 MB).
"""

import sys
from collections.abc import Callable
from pathlib import Path

import numpy as np
from huggingface_hub import hf_hub_download
from scipy import sparse
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_union

from belletrist.forum import predict_requests
from belletrist.mood import predict_moods
from belletrist.reading.tables import read_table
from belletrist.resources.encoder import REPOSITORY, REVISION, load_encoder
from benchmarks.measure import BELLETRIST, best_time, data_folder, run_process


def usual_recipe(texts: list[str], labels: list[str]) -> Callable[[], object]:
    load_encoder()  # First, as it turns ONNX Runtime's telemetry off.
    import onnxruntime
    from tokenizers import Tokenizer

    network, vocabulary = (
        hf_hub_download(REPOSITORY, name, revision=REVISION)
        for name in ("onnx/model.onnx", "tokenizer.json")
    )
    session = onnxruntime.InferenceSession(network, providers=["CPUExecutionProvider"])
    tokeniser = Tokenizer.from_file(vocabulary).compile()
    terms = make_union(
        TfidfVectorizer(ngram_range=(1, 2)), TfidfVectorizer(analyzer="char_wb", ngram_range=(4, 4))
    ).fit(texts)

    def encode() -> np.ndarray:
        pieces = [e.ids[:256] for e in tokeniser.encode_batch(texts, padding=None, truncation=None)]
        order = np.argsort([len(ids) for ids in pieces])
        vectors = np.empty((len(texts), 384), np.float32)
        for batch in np.split(order, range(32, len(order), 32)):
            longest = len(pieces[batch[-1]])
            ids = np.array([np.pad(pieces[at], (0, longest - len(pieces[at]))) for at in batch])
            mask = (ids > 0).astype(np.int64)
            inputs = {"input_ids": ids, "attention_mask": mask, "token_type_ids": 0 * ids}
            vectors[batch] = np.einsum("btd,bt->bd", session.run(None, inputs)[0], mask, dtype="f8")
        return vectors / np.linalg.norm(vectors, axis=1, keepdims=True)

    # Only prediction is timed, so the weights need not be good ones.
    blank = np.zeros((len(texts), 384))
    model = LogisticRegression().fit(sparse.hstack([terms.transform(texts), blank]), labels)
    return lambda: model.predict_proba(sparse.hstack([terms.transform(texts), encode()]))


def main(count: int) -> None:
    blurbs = read_table(data_folder() / "blurbs" / "blurbs.csv")[:count]
    posts = read_table(data_folder() / "forum" / "requests-librarything.jsonl")[:count]
    jobs = {
        "blurbs": (lambda: predict_moods(blurbs), blurbs["blurb"], blurbs["mood"]),
        "posts": (lambda: predict_requests(posts), posts["text"], posts["label"]),
    }
    for name, (predict, texts, labels) in jobs.items():
        ours = best_time(predict, 2)
        theirs = best_time(usual_recipe(texts.tolist(), labels.tolist()), 2)
        print(
            f"{name} a second: ours {count / ours:.0f}, the usual recipe {count / theirs:.0f} "
            f"({theirs / ours:.1f} times)"
        )
    examples = Path(__file__).parents[1] / "examples"
    for command, file in (("mood", "blurbs.csv"), ("requests", "posts.jsonl")):
        run = run_process([*BELLETRIST, command, "predict", examples / file])
        print(f"{command} predict examples/{file}: {run.seconds:.2f} s, {run.peak_mb:.0f} MB")


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 500)
