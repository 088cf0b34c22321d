"""Interleaved medians, and the table that they are printed in."""

import subprocess
import time
from statistics import median


def seconds(job):
    start = time.perf_counter()
    job()
    return time.perf_counter() - start


def process_seconds(*command, **options):
    return seconds(
        lambda: subprocess.run(command, check=True, stdout=subprocess.DEVNULL, **options)
    )


def medians(rounds, *measures):
    """Each measure gives its own time. Taking turns spreads any disturbance over them all."""
    times = [[measure() for measure in measures] for _ in range(rounds + 1)][1:]
    return [median(column) for column in zip(*times, strict=True)]


def ms(value):
    return f"{value * 1000:,.{1 if value < 0.02 else 0}f} ms"


def heading(*titles):
    print(f"\n| {' | '.join(titles)} |\n|{'---|' * len(titles)}", flush=True)


def row(*cells):
    print(f"| {' | '.join(map(str, cells))} |", flush=True)


def versus(what, ours, peer, theirs, must, aim):
    """`must` and `aim` are the highest ratios of our time to the peer's."""

    def ratio(value):
        return f"{value:.2f}×" if value > 0.25 else f"{1 / value:,.0f}× faster"

    verdict = (
        "aim met" if ours / theirs <= aim else "met" if ours / theirs <= must else "**missed**"
    )
    target = f"{ratio(must)}, {ratio(aim)}"
    row(what, ms(ours), f"{peer}: {ms(theirs)}", ratio(ours / theirs), target, verdict)


def within(what, megabytes, limit):
    verdict = "met" if megabytes <= limit else "**missed**"
    row(what, f"{megabytes:.1f} MB", "", "", f"{limit} MB", verdict)
