"""What a request costs beside the library call, and how the server stands 1,000 requests from 16 clients.

Usage: python benchmarks/server.py DATA    (starts a server of its own on 127.0.0.1)
"""

import json
import re
import subprocess
import sys
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from pathlib import Path
from statistics import median
from time import perf_counter, process_time

import psutil
from threadpoolctl import threadpool_limits

import nutgraf

CLIENTS, REQUESTS, ROUNDS = 16, 1_000, 8
CALLS = ("summarize", "keywords", "brief")


def connect(port: int) -> closing[HTTPConnection]:
    return closing(HTTPConnection("127.0.0.1", port, timeout=120))


def post(connection: HTTPConnection, path: str, data: object) -> tuple[int, bytes]:
    connection.request("POST", path, json.dumps(data).encode(), {"Content-Type": "application/json"})
    response = connection.getresponse()
    return response.status, response.read()


def family(server: psutil.Process) -> list[psutil.Process]:
    return [server, *server.children()]


def cpu_seconds(server: psutil.Process) -> float:
    return sum(sum(each.cpu_times()[:2]) for each in family(server))


def megabytes(server: psutil.Process) -> str:
    own, *workers = (each.memory_info().rss / 1e6 for each in family(server))
    return f"server {own:.0f} MB, {len(workers)} workers {sum(workers):.0f} MB"


def cost(port: int, server: psutil.Process, name: str, texts: list[str]) -> None:
    """The two take turns on each article. A request's wall time includes the client's own work."""
    call = getattr(nutgraf, name)
    library, requests, library_cpu = [], [], 0.0
    with connect(port) as connection:
        call(texts[0])
        post(connection, f"/api/{name}", {"text": texts[0]})
        server_cpu = cpu_seconds(server)
        for text in texts[1:]:
            start, start_cpu = perf_counter(), process_time()
            call(text)
            library_cpu += process_time() - start_cpu
            library.append(perf_counter() - start)
            start = perf_counter()
            assert post(connection, f"/api/{name}", {"text": text})[0] == 200
            requests.append(perf_counter() - start)
        server_cpu = cpu_seconds(server) - server_cpu
    ours, theirs, each = 1000 * median(requests), 1000 * median(library), 1000 / len(library)
    print(
        f"{name:10} median wall: request {ours:.1f} ms, library {theirs:.1f} ms, ratio {ours / theirs:.2f}.  "
        f"Mean CPU: {server_cpu * each:.1f} ms, {library_cpu * each:.1f} ms, "
        f"ratio {server_cpu / library_cpu:.2f}"
    )


def slider(port: int, documents: list[nutgraf.Document]) -> None:
    times = []
    with connect(port) as connection:
        for document in documents:
            data = {"documents": [json.dumps(document.to_dict())]}
            data |= {"places": json.loads(post(connection, "/page/reading", data)[1])["places"], "words": 120}
            start = perf_counter()
            assert post(connection, "/page/reading", data)[0] == 200
            times.append(perf_counter() - start)
    print(f"slider     median wall: {1000 * median(times):.1f} ms for each move")


def load(port: int, server: psutil.Process, texts: list[str]) -> None:
    def client(number: int) -> list[int]:
        with connect(port) as connection:
            return [
                post(connection, f"/api/{CALLS[n % len(CALLS)]}", {"text": texts[n % len(texts)]})[0]
                for n in range(number, REQUESTS, CLIENTS)
            ]

    start = perf_counter()
    with ThreadPoolExecutor(CLIENTS) as threads:
        statuses = Counter(status for some in threads.map(client, range(CLIENTS)) for status in some)
    print(f"{CLIENTS} clients: statuses {dict(statuses)} in {perf_counter() - start:.1f} s; {megabytes(server)}")


@contextmanager
def serving() -> Iterator[tuple[int, psutil.Process]]:
    """A server of its own, and its port."""
    command = [sys.executable, "-c", "from nutgraf.cli.app import main; main()", "serve", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield int(re.search(r":(\d+)/", process.stdout.readline())[1]), psutil.Process(process.pid)
        finally:
            process.terminate()


def main() -> None:
    documents = list(nutgraf.read_many(Path(sys.argv[1]) / "articles" / "dev.tar.xz"))
    texts = [each.text for each in documents]
    with serving() as (port, server), threadpool_limits(1):
        for name in CALLS:
            cost(port, server, name, texts)
        slider(port, documents[:100])
        print(f"before the load: {megabytes(server)}")
        for _ in range(ROUNDS):
            load(port, server, texts)


if __name__ == "__main__":
    main()
