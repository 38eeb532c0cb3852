"""`make test-packs`: a long run of every pack, which names each question and effect it missed.

It runs the worked examples, those of each book's war, and PACK_SEEDS short and long seasons a pack.
Its arguments go to pytest.
"""

import ast
import os
import sys
from pathlib import Path

import pytest
from coverage import Coverage

ROOT = Path(__file__).parents[4]
FOLDERS = [ROOT / "crusade" / "packs", ROOT / "crusade" / "steps"]
PACK_TESTS = Path(__file__).parent
WAR_TESTS = PACK_TESTS.parent / "war"


def paths_to_run():
    """The seasons declare no war, so a book's rules for its war are reached by that war's tests."""
    books = sorted((ROOT / "rules_data" / "crusade" / "wars").glob("*.toml"))
    patterns = [f"test_{book.stem.replace('-', '_')}*.py" for book in books]
    wars = [path for pattern in patterns for path in sorted(WAR_TESTS.glob(pattern))]
    return [str(path) for path in (PACK_TESTS, *wars)]


def questions_and_effects(path):
    """The line of each statement that asks or yields, and the function that it is in."""
    found = {}
    for function in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if not isinstance(function, ast.FunctionDef):
            continue
        for statement in ast.walk(function):
            runs_at_once = statement.test if isinstance(statement, ast.If) else statement
            is_simple = isinstance(statement, ast.Expr | ast.Assign | ast.Return | ast.If)
            if is_simple and any(map(asks_or_yields, ast.walk(runs_at_once))):
                found[statement.lineno] = function.name
    return found


def asks_or_yields(node):
    asks = isinstance(node, ast.Attribute) and getattr(node.value, "id", "") == "ask"
    return asks or isinstance(node, ast.Yield | ast.YieldFrom)


def main():
    os.environ.setdefault("PACK_SEEDS", "3")
    coverage = Coverage(data_file=None, include=[f"{folder}/*" for folder in FOLDERS])
    coverage.start()
    outcome = pytest.main(["--quiet", *paths_to_run(), *sys.argv[1:]])
    coverage.stop()

    total = 0
    missed = 0
    for path in sorted(path for folder in FOLDERS for path in folder.rglob("*.py")):
        lines = path.read_text(encoding="utf-8").splitlines()
        _, _, unreached, _ = coverage.analysis(str(path))
        for number, function in sorted(questions_and_effects(path).items()):
            total += 1
            if number in unreached:
                missed += 1
                print(f"{path.relative_to(ROOT)}:{number} {function}: {lines[number - 1].strip()}")
    print(f"Reached {total - missed:,} of {total:,} questions and effects.")
    return outcome


if __name__ == "__main__":
    sys.exit(main())
