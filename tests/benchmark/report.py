"""One database's figures, each beside its target."""

from tests.benchmark import events, limits, pages, served
from tests.benchmark.season import Season
from tests.benchmark.timing import table


def print_tables(parts, installation, webhook_url):
    season = None
    requests = []
    if {"requests", "server", "tenfold"} & set(parts):
        season = Season(1, packs=True, war=True, webhook_url=webhook_url)
    if {"requests", "tenfold"} & set(parts):
        requests = list(pages.measure(season))
    figures = [row.figure for row in requests]
    if "events" in parts:
        figures += events.measure(webhook_url)
    if "server" in parts:
        figures += served.measure(installation, season)
    if figures:
        table(["With everything on", "Target", "Measured", "Met", "Details"], map(_cells, figures))
    if "tenfold" in parts:
        _print_growth(requests, Season(10, packs=True, war=True, webhook_url=webhook_url))
    if "limits" in parts:
        limits.report(installation)


def _cells(figure):
    verdict = "Yes" if figure.is_met else "**No**"
    return figure.name, figure.target, figure.measured, verdict, figure.details


def _print_growth(requests, larger_season):
    table(
        ["At ten times the data", "Queries", "Median, ms", "× floor", "Growth"],
        [
            (large.name, large.queries, large.timing.median, large.ratio, large.ratio / small.ratio)
            for small, large in zip(requests, pages.measure(larger_season), strict=True)
        ],
    )
