import ast
import sys
from pathlib import Path

ALLOWED = (
    "crusade.engine",
    "crusade.packs",
    "crusade.steps",
    "dominatus.engine",
    "vehicles.engine",
    "warledger.core",
    "warledger.datasheets",
    "tests.engines",
    "coverage",
    "hypothesis",
    "pydantic",
    "pytest",
    *sys.stdlib_module_names,
)


def imported_by(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def test_the_engine_tests_import_nothing_of_django():
    packages = tuple(f"{package}." for package in ALLOWED)
    for path in Path(__file__).parent.rglob("*.py"):
        foreign = [name for name in imported_by(path) if not f"{name}.".startswith(packages)]
        assert foreign == [], path
