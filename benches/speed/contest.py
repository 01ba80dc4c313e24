"""Writes the benchmark's contest, and is the plain loop that the judge is held against."""

import json
import multiprocessing
import random
import statistics
import sys
import timeit
import zlib
from pathlib import Path
from typing import Any

CASES = 250
SIDE = 15


def calibrate() -> int:
    """Count the terms that are summed in a millisecond. Speed drifts, so this takes seconds."""
    times = timeit.repeat("sum(range(100_000))", number=1, repeat=5000)
    return round(100_000 * 0.001 / statistics.median(times))


def compressed(code: bytes) -> bytes:
    """Pack code as golfers do, in bytes that are not UTF-8."""
    packed = zlib.compress(code)
    for special, escape in [
        (b"\\", b"\\\\"),
        (b"\0", b"\\x00"),
        (b"\n", b"\\n"),
        (b"\r", b"\\r"),
        (b"'", b"\\'"),
    ]:
        packed = packed.replace(special, escape)
    return b"#coding:L1\nimport zlib\nexec(zlib.decompress(bytes('" + packed + b"','L1')))"


def write(path: str, content: bytes) -> None:
    """Write a file and the folders above it."""
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    Path(path).write_bytes(content)


def generate(challenges: int, pace: int) -> None:
    """Write each challenge for the judge, and the same cases as JSON for the loop."""
    for number in range(challenges):
        name, dice = f"task{number:03}", random.Random(number)
        grids = [[dice.choices(range(10), k=SIDE) for _ in range(SIDE)] for _ in range(CASES)]
        pairs = [
            (grid, [[(cell + number) % 10 for cell in row] for row in grid[::-1]]) for grid in grids
        ]
        tables = "".join(f"[[case]]\ninput={given}\nexpected={wanted}\n" for given, wanted in pairs)
        body = f"sum(range({pace}))and[[(c+{number})%10 for c in r]for r in g[::-1]]"
        code = f"p=lambda g:{body}".encode()
        write(
            f"cases/{name}/challenge.toml", b"input = 'list<list<int>>'\noutput = 'list<list<int>>'"
        )
        write(f"cases/{name}/all.toml", tables.replace(" ", "").encode())
        write(f"submissions/{name}/p.py", compressed(code) if number % 4 == 3 else code)
        write(f"json/{name}", json.dumps(pairs, separators=(",", ":")).encode())


def passes(cases: Path) -> bool:
    """Judge one challenge the plain way."""
    scope: dict[str, Any] = {}
    exec(Path("submissions", cases.name, "p.py").read_bytes(), scope)  # noqa: S102
    return all(scope["p"](given) == wanted for given, wanted in json.loads(cases.read_bytes()))


if __name__ == "__main__":
    if sys.argv[1] == "calibrate":
        print(calibrate())
    elif sys.argv[1] == "generate":
        generate(int(sys.argv[2]), int(sys.argv[3]))
    else:
        with multiprocessing.Pool(int(sys.argv[2])) as pool:
            sys.exit(not all(pool.map(passes, Path("json").iterdir(), chunksize=1)))
