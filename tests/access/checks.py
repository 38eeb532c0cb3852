"""Finds the permission checks in the source, and imports it with a switch on each of them.

    role.require_officer()        a call of a `require_*` that can end in PermissionDenied
    raise PermissionDenied(...)   and `raise Http404`, where the condition is about who is asking
    actor.campaigns               a queryset of what the actor may see
    .filter(account=account)      a filter by the asker, or any filter in access.py or links.py
    role.is_officer               a question about the asker, in a service or the API

No file is changed: `SwitchingLoader` compiles the rewritten tree in memory.
"""

import ast
import builtins
import re
import sys
from dataclasses import dataclass
from importlib.machinery import PathFinder, SourceFileLoader
from pathlib import Path

from django.core.exceptions import PermissionDenied

ROOT = Path(__file__).parents[2]
PACKAGES = ("warledger", "crusade", "dominatus", "vehicles")
# Every filter in these modules is a check.
ACCESS_MODULES = ("warledger/access.py", "warledger/people/links.py")
FILTERS = ("filter", "Q", "get_object_or_404")
ABOUT_THE_ASKER = re.compile(r"\b(seat is None|account_id|Account|system|signup_is_open)\b")
SCOPE = re.compile(
    r"(.*\b(actor|Actor\.of\(request\))\.(campaigns|seats|accounts))"
    r"|(.*\.require_(account|seat)\(\)\.(api_tokens|claims|entries))"
)
BY_THE_ASKER = re.compile(r"(self\.)?actor\.(account|require_account\(\))")
QUESTION = re.compile(r"(?!any\()(.*\.)?(role|role_in\(.*\))\.(is_officer|(holds|acts_for)\(.*\))")


@dataclass(frozen=True)
class Check:
    kind: str
    path: str
    function: str
    line: int
    source: str

    def __str__(self):
        return f"{self.path}:{self.line} {self.function}: {self.source}"


class Switchboard:
    """What the rewritten code calls. It notes each check whose removal could change an answer."""

    def __init__(self):
        self.checks = []
        self.removed = None
        self.reached = set()

    def add(self, check):
        self.checks.append(check)
        return len(self.checks) - 1

    def is_removed(self, number):
        self.reached.add(number)
        return number == self.removed

    def refusal(self, number, call):
        try:
            return call()
        except PermissionDenied:
            if self.is_removed(number):
                return None
            raise

    def scope(self, number, rows):
        return rows.model.objects.all() if self.is_removed(number) else rows

    def keyword(self, number, name, value):
        return {} if self.is_removed(number) else {name: value}

    def question(self, number, answer):
        return answer or self.is_removed(number)


class Rewriter(ast.NodeTransformer):
    def __init__(self, board, path, refusing):
        self.board = board
        self.path = path
        self.refusing = refusing
        self.functions = []
        self.conditions = []

    def switch(self, kind, node, source, template, **parts):
        """The expression `template`, with the check's number for `{}` and nodes for its names."""
        function = ".".join(self.functions)
        number = self.board.add(Check(kind, self.path, function, node.lineno, source))
        call = ast.parse(f"__switchboard__.{template.format(number)}", mode="eval").body
        for part in ast.walk(call):
            ast.copy_location(part, node)
        return Substitution(parts).visit(call)

    def visit_FunctionDef(self, node):
        self.functions.append(node.name)
        self.generic_visit(node)
        self.functions.pop()
        return node

    def visit_ClassDef(self, node):
        return self.visit_FunctionDef(node)

    def visit_If(self, node):
        self.conditions.append(ast.unparse(node.test))
        self.generic_visit(node)
        self.conditions.pop()
        return node

    def visit_Raise(self, node):
        source = ast.unparse(node)
        about_the_asker = self.conditions and ABOUT_THE_ASKER.search(self.conditions[-1])
        if not (is_denial(node) or (source == "raise Http404" and about_the_asker)):
            return node
        removed = self.switch("raise", node, source, "is_removed({})")
        return ast.copy_location(ast.If(removed, [ast.Pass()], [node]), node)

    def visit_Attribute(self, node):
        source = ast.unparse(node)
        self.generic_visit(node)
        if SCOPE.fullmatch(source):
            return self.switch("scope", node, source, "scope({}, rows)", rows=node)
        return self.switch_if_a_question(node, source)

    def visit_Call(self, node):
        source = ast.unparse(node)
        keywords = [ast.unparse(keyword) for keyword in node.keywords]
        self.generic_visit(node)
        # A lookup also finds a row. The check inside it has a switch of its own.
        if name_of(node) in self.refusing and not source.startswith("lookups."):
            return self.switch("require", node, source, "refusal({}, lambda: call)", call=node)
        if name_of(node) in FILTERS:
            node.keywords = list(map(self.switch_if_a_filter, node.keywords, keywords))
        return self.switch_if_a_question(node, source)

    def switch_if_a_filter(self, keyword, source):
        name, _, value = source.partition("=")
        in_access_module = self.path in ACCESS_MODULES and name not in ("pk", "campaign")
        if not (in_access_module or BY_THE_ASKER.fullmatch(value)):
            return keyword
        template = f"keyword({{}}, {name!r}, value)"
        return ast.keyword(
            None, self.switch("filter", keyword, source, template, value=keyword.value)
        )

    def switch_if_a_question(self, node, source):
        # A page asks these only to choose its words and buttons.
        if "/pages/" in self.path or not QUESTION.fullmatch(source):
            return node
        return self.switch("question", node, source, "question({}, answer)", answer=node)


class Substitution(ast.NodeTransformer):
    def __init__(self, nodes):
        self.nodes = nodes

    def visit_Name(self, node):
        return self.nodes.get(node.id, node)


def name_of(call):
    return getattr(call.func, "attr", None) or getattr(call.func, "id", "")


def is_denial(node):
    return isinstance(node, ast.Raise) and ast.unparse(node).startswith("raise PermissionDenied")


def source_files():
    return [path for package in PACKAGES for path in sorted((ROOT / package).rglob("*.py"))]


def refusing_functions(trees):
    """The names of the `require_*` functions that deny, themselves or through one another."""
    nodes = [node for tree in trees for node in ast.walk(tree)]
    functions = [node for node in nodes if isinstance(node, ast.FunctionDef)]
    candidates = [function for function in functions if "require_" in function.name]
    names = set()
    while found := {one.name for one in candidates if denies(one, names)} - names:
        names |= found
    return names


def denies(function, refusing):
    calls = {name_of(node) for node in ast.walk(function) if isinstance(node, ast.Call)}
    return bool(calls & refusing) or any(map(is_denial, ast.walk(function)))


class SwitchingLoader(SourceFileLoader):
    def __init__(self, name, path, tree):
        super().__init__(name, path)
        self.tree = tree

    def get_code(self, name):
        return compile(self.tree, self.path, "exec")


class SwitchingFinder:
    def __init__(self, trees):
        self.trees = trees

    def find_spec(self, name, path, target=None):
        if name.partition(".")[0] not in PACKAGES:
            return None
        spec = PathFinder.find_spec(name, path or [str(ROOT)])
        if spec and spec.origin in self.trees:
            spec.loader = SwitchingLoader(name, spec.origin, self.trees[spec.origin])
        return spec


def install():
    """Call this before anything of the project is imported."""
    board = builtins.__switchboard__ = Switchboard()
    trees = {str(path): ast.parse(path.read_text()) for path in source_files()}
    refusing = refusing_functions(trees.values())
    for path, tree in trees.items():
        Rewriter(board, Path(path).relative_to(ROOT).as_posix(), refusing).visit(tree)
        ast.fix_missing_locations(tree)
    sys.meta_path.insert(0, SwitchingFinder(trees))
    return board
