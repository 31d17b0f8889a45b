"""Tokenising and counting on one core, against scikit-learn's CountVectorizer."""

from sklearn.feature_extraction.text import CountVectorizer

from belletrist.reading import read_book
from belletrist.text import tokenise
from benchmarks.measure import best_time, data_folder


def main():
    for corpus in ("novels-75", "novels-38"):
        paths = sorted((data_folder() / corpus).glob("*.txt"))[::3]
        texts = [read_book(path).text for path in paths]
        words = sum(tokenise(text).word_count for text in texts)
        ours = best_time(lambda texts=texts: [tokenise(text).word_count for text in texts], 5)
        peer = best_time(lambda texts=texts: CountVectorizer().fit_transform(texts))
        print(
            f"{corpus}: {words / ours / 1e6:.1f}M words/s against {words / peer / 1e6:.1f}M, "
            f"{peer / ours:.1f} times faster"
        )


if __name__ == "__main__":
    main()
