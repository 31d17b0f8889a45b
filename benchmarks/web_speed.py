"""The server under load on loopback: errors, memory, delay beside long work, and batch speed."""

import argparse
import csv
import http.client
import json
import statistics
import tempfile
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from itertools import cycle, islice
from pathlib import Path

import pandas as pd
import psutil

from belletrist.advice import Suggester, build_catalogue, review_manuscript
from belletrist.forum import link_posts, predict_requests
from belletrist.mood import predict_moods
from belletrist.reading import iter_posts
from belletrist.report import manuscript_page
from belletrist.running import execution, parallel_map
from belletrist.success import predict
from benchmarks.measure import best_time, data_folder
from benchmarks.web_server import running_server

CLIENTS, REQUESTS = 32, 10_000
TIMED_REQUESTS = 2000
ROUNDS = 5


class Client:
    """One connection. It is lean, as it shares the cores with the server."""

    def __init__(self, server):
        self._link = http.client.HTTPConnection(server.url.removeprefix("http://"), timeout=120)
        self.close = self._link.close

    def send(self, endpoint, body):
        self._link.request("POST", f"/api/{endpoint}", body, {"Content-Type": "application/json"})
        response = self._link.getresponse()
        return response.status, response.read()

    def ask(self, endpoint, body):
        status, answer = self.send(endpoint, body)
        if status != 200:
            raise RuntimeError(f"{endpoint} gave {status}: {answer}")
        return answer


def encoded(**body):
    return json.dumps(body).encode()


def crowd(server, bodies):
    def visit(some):
        with closing(Client(server)) as client:
            return Counter(client.send("link", body)[0] for body in some)

    def wave(count):
        shares = [list(islice(stream, len(range(n, count, CLIENTS)))) for n in range(CLIENTS)]
        with ThreadPoolExecutor(CLIENTS) as pool:
            return sum(pool.map(visit, shares), Counter())

    stream, process = cycle(bodies), psutil.Process(server.pid)
    statuses, memory, started = Counter(), [process.memory_info().rss], time.perf_counter()
    for _ in range(4):
        statuses += wave(REQUESTS // 4)
        memory.append(process.memory_info().rss)
    rate = REQUESTS / (time.perf_counter() - started)
    print(f"{CLIENTS} clients: statuses {dict(statuses)}, {rate:,.0f} requests a second")
    print("  MB before, and after each quarter:", *(f"{size / 1e6:.1f}" for size in memory))


def beside_a_novel(server, bodies, novel):
    """The novel is analysed over and over, from upload to page, for as long as links are timed."""

    def percentile_95():
        with closing(Client(server)) as client:
            times = [
                best_time(lambda body=body: client.ask("link", body), 1)
                for body in islice(cycle(bodies), TIMED_REQUESTS)
            ]
        return 1000 * statistics.quantiles(times, n=20)[-1]

    def analyse():
        reports = 0
        with closing(Client(server)) as client:
            while not stop.is_set():
                client.ask("report", book)
                reports += 1
        return reports

    text, stop = novel.read_text(encoding="utf-8-sig", errors="replace"), threading.Event()
    book = encoded(text=text)
    with closing(Client(server)) as client:
        client.ask("report", book)
    idle = percentile_95()
    with ThreadPoolExecutor(1) as pool:
        reports = pool.submit(analyse)
        try:
            busy = percentile_95()
        finally:
            stop.set()
    print(f"Link, 95th percentile: {idle:.2f} ms idle, {busy:.2f} ms busy ({busy / idle:.2f}x)")
    print(f"  during {reports.result()} reports on {len(text.split()):,} words")


def batch(server, endpoint, items, in_python):
    """Turn and turn about, so that a busy spell falls on both. The time includes the client's."""
    ours, theirs = [], []
    for _ in range(ROUNDS):
        with closing(Client(server)) as client:
            ours.append(
                best_time(
                    lambda: json.loads(client.ask(f"{endpoint}/batch", encoded(items=items))), 1
                )
            )
        with execution(cache=False):
            theirs.append(best_time(in_python, 1))
    http, python = len(items) / min(ours), len(items) / min(theirs)
    print(
        f"{endpoint}, {len(items):,} items: {http:,.1f} a second by HTTP, "
        f"{python:,.1f} in Python ({http / python:.0%})"
    )


def batches(server, data, shelf, posts):
    def as_items(texts):
        return [{"text": text} for text in texts]

    asking = [post.content for post in iter_posts(data / "forum/requests-reddit-2019.jsonl")][:200]
    with (data / "blurbs/blurbs.csv").open(encoding="utf-8") as file:
        blurbs = [row["blurb"] for row in islice(csv.DictReader(file), 100)]
    books = sorted((data / "goodreads-success/Fiction").rglob("*.txt"))[:30]
    texts = [book.read_text(encoding="utf-8-sig", errors="replace") for book in books]
    many, suggester = list(islice(cycle(posts), 4000)), Suggester(shelf)
    catalogue, frame = suggester.catalogue, pd.DataFrame({"blurb": blurbs})

    def suggest():
        return list(parallel_map(suggester.suggest, asking[:100]))

    def report():
        return list(parallel_map(lambda book: manuscript_page(review_manuscript(book)), books[:8]))

    batch(server, "link", as_items(many), lambda: link_posts(many, catalogue))
    batch(server, "request", as_items(asking), lambda: predict_requests(asking))
    batch(server, "mood", as_items(blurbs), lambda: predict_moods(frame))
    batch(server, "suggest", as_items(asking[:100]), suggest)
    batch(server, "forecast", as_items(texts), lambda: predict(books))
    batch(server, "report", as_items(texts[:8]), report)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=["crowd", "novel", "batches"])
    parser.add_argument("--catalogue", type=Path, help="A built catalogue, to save building one.")
    options, data = parser.parse_args(), data_folder()
    files = sorted((data / "forum").glob("mentions-*.jsonl"))
    posts = [post.content for file in files for post in iter_posts(file)]
    bodies = [encoded(text=text) for text in posts]
    with tempfile.TemporaryDirectory() as scratch:
        shelf = options.catalogue or Path(scratch, "shelf")
        if not options.catalogue:
            build_catalogue(data / "forum/catalogue.csv", shelf)
        started = time.perf_counter()
        with running_server("--catalogue", shelf) as server:
            print(f"Ready in {time.perf_counter() - started:.1f} s; {len(posts):,} distinct posts")
            if options.only in (None, "crowd"):
                crowd(server, bodies)
            if options.only in (None, "novel"):
                novels = (data / "novels-75").rglob("*.txt")
                beside_a_novel(server, bodies, max(novels, key=lambda path: path.stat().st_size))
            if options.only in (None, "batches"):
                batches(server, data, shelf, posts)


if __name__ == "__main__":
    main()
