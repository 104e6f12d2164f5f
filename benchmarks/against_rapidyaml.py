"""Times commands on a checkout of Space Station 14 against rapidyaml, in turns.

Usage: against_rapidyaml.py HULLWRIGHT CHECKOUT. It needs `pip install rapidyaml`.

Hullwright is timed as a whole process that reads from disk. rapidyaml only parses text that is in memory already.
"""

import codecs
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path

import ryml

PASSES = 15


def seconds(job: Callable[[], object]) -> float:
    start = time.perf_counter()
    job()
    return time.perf_counter() - start


def parse(texts: list[bytes]) -> None:
    for text in texts:
        ryml.parse_in_arena(text)


def compare(command: list[str], folders: list[Path]) -> None:
    files = [file for folder in folders for file in sorted(folder.rglob("*.yml"))]
    # rapidyaml refuses a comment right after a byte-order mark.
    texts = [file.read_bytes().removeprefix(codecs.BOM_UTF8) for file in files]

    def run() -> None:
        # `check` ends with 1 if it finds an error.
        if subprocess.run(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, check=False).returncode > 1:
            sys.exit(f"{' '.join(command)} failed")

    passes = [(seconds(run), seconds(lambda: parse(texts))) for _ in range(PASSES)]
    ours, theirs = (statistics.median(side) for side in zip(*passes, strict=True))
    print(f"{command[1]}\t{ours:.3f} s\trapidyaml {theirs:.3f} s\tratio {ours / theirs:.2f}")


if __name__ == "__main__":
    hullwright, checkout = sys.argv[1:]
    prototypes, maps = (Path(checkout, "Resources", name) for name in ("Prototypes", "Maps"))
    compare([hullwright, "show", "--content", checkout], [prototypes])
    compare([hullwright, "check", "--content", checkout], [prototypes, maps])
