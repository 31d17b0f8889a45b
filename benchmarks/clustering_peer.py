"""Cosine Delta as one would write it with scikit-learn and SciPy: FOLDER GROUPS."""

import sys
from pathlib import Path

import numpy as np
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.spatial.distance import pdist
from sklearn.feature_extraction.text import CountVectorizer

if __name__ == "__main__":
    paths = sorted(Path(sys.argv[1]).glob("*.txt"))
    counter = CountVectorizer(input="filename", token_pattern=r"\w+", decode_error="replace")
    counts = counter.fit_transform(paths)
    commonest = np.argsort(-counts.sum(axis=0).A1)[:2000]
    rates = counts[:, commonest].toarray() / counts.sum(axis=1).A
    tree = linkage(pdist((rates - rates.mean(axis=0)) / rates.std(axis=0), "cosine"), "ward")
    for path, group in zip(paths, fcluster(tree, int(sys.argv[2]), "maxclust"), strict=True):
        print(path.name, group)
