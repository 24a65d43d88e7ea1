"""Times numpy.loadtxt on a file in the page cache, which is its quickest source."""

import json
import sys
import time

import numpy

for request in sys.stdin:
    count, _, path = request.rstrip("\n").split(" ", 2)
    start = time.perf_counter()
    for _ in range(max(int(count), 1)):
        matrix = numpy.loadtxt(path)
    ms = 1000 * (time.perf_counter() - start)
    print(json.dumps({"ms": ms, "answer": matrix[-1].tolist()}), flush=True)
