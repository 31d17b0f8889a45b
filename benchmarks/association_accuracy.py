"""Do our concept scores agree with gensim's as well as gensim agrees with itself?"""

import argparse
from itertools import combinations, product

from belletrist.features.association.settings import Training
from belletrist.features.association.training import train_vectors
from belletrist.resources.vectors import load_global_vectors
from benchmarks import association_peer as peer
from benchmarks.measure import data_folder


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--books", type=int, default=2, help="books of each size")
    parser.add_argument("--seeds", type=int, default=3)
    parser.add_argument("--sizes", type=int, nargs="+", default=peer.SIZES, help="in words")
    options = parser.parse_args()
    general, seeds = load_global_vectors(), range(options.seeds)
    print("| Book | Words | gensim with gensim | Ours with gensim | Gap | Ours with ours |")
    for size in options.sizes:
        for name, tokens in peer.books_near(data_folder(), size, options.books):
            theirs = [
                peer.concept_scores(peer.gensim_vectors(tokens, s)[0], general) for s in seeds
            ]
            trained = [train_vectors(tokens, Training(seed=seed)) for seed in seeds]
            ours = [peer.concept_scores(vectors, general) for vectors in trained]
            within = peer.mean_correlation(combinations(theirs, 2))
            across = peer.mean_correlation(product(ours, theirs))
            print(
                f"| {name} | {tokens.word_count:,} | {within:.3f} | {across:.3f} "
                f"| {within - across:.3f} | {peer.mean_correlation(combinations(ours, 2)):.3f} |",
                flush=True,
            )


if __name__ == "__main__":
    main()
