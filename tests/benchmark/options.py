from argparse import ArgumentParser

DATABASES = ["postgresql", "sqlite"]
USUAL_PARTS = ["engines", "requests", "events", "server"]


def read(arguments):
    parser = ArgumentParser(prog="python -m tests.benchmark")
    parser.add_argument(
        "--database", dest="databases", nargs="+", choices=DATABASES, default=DATABASES
    )
    parser.add_argument(
        "--part",
        dest="parts",
        nargs="+",
        choices=[*USUAL_PARTS, "tenfold", "limits"],
        default=USUAL_PARTS,
        help="tenfold and limits are slow, and run only when they are named",
    )
    return parser.parse_args(arguments)
