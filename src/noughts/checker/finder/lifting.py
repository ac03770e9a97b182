"""Making a function of a bot that is written inside the game loop or a button's callback.

Each run of statements that does not depend on the person's move is lifted out, and the variables
that it shared with the code around it become globals. The rest of the finder then works as usual.
"""

import ast
from collections.abc import Iterator
from copy import deepcopy
from itertools import groupby

from noughts.checker.finder import names
from noughts.checker.finder.survey import Survey, name_of

PREFIX = "lines_"

_BLOCKS = ("body", "orelse")


def lift(tree: ast.Module) -> ast.Module:
    """Return a copy of a file in which the computer's part of each game loop is a function."""
    tree = deepcopy(tree)
    survey = Survey(tree)
    asking = {"input", *(f.name for f in survey.functions if survey.is_interactive(f))}
    added = _Lifter(asking, set(), method=False).lift_from_script(tree)
    scopes: list[ast.Module | ast.ClassDef] = [n for n in tree.body if isinstance(n, ast.ClassDef)]
    for scope in [tree, *scopes]:
        for host in [node for node in scope.body if isinstance(node, ast.FunctionDef)]:
            clicked = _clicked_squares(host)
            if host.name in asking or clicked:
                lifter = _Lifter(asking, clicked, method=scope is not tree)
                added += lifter.lift_from_function(host)
                scope.body += lifter.lifted
    tree.body += added
    return ast.fix_missing_locations(tree)


def _names(node: ast.AST, context: type[ast.expr_context]) -> set[str]:
    return {n.id for n in ast.walk(node) if isinstance(n, ast.Name) and isinstance(n.ctx, context)}


def _clicked_squares(function: ast.FunctionDef) -> set[str]:
    """Name the parameters that say where the person has moved, as in `on_click(row, col)`."""
    stores = (
        node
        for node in ast.walk(function)
        if isinstance(node, ast.Subscript) and isinstance(node.ctx, ast.Store)
    )
    indexes = {name for node in stores for name in _names(node, ast.Load)}
    parameters = {argument.arg for argument in function.args.args} - {"self"}
    squares = {name for name in parameters & indexes if not names.is_board(name)}
    return set() if names.is_surely_a_bot(function.name) else squares


class _LeaveInstead(ast.NodeTransformer):
    """Out of its loop, a `break` or a `continue` ends the lifted function."""

    def visit(self, node: ast.AST) -> ast.AST:
        if isinstance(node, ast.Break | ast.Continue | ast.Return):
            return ast.copy_location(ast.Return(), node)
        is_closed = isinstance(node, ast.For | ast.While | ast.FunctionDef)
        return node if is_closed else self.generic_visit(node)


class _Lifter:
    def __init__(self, asking: set[str], from_person: set[str], *, method: bool) -> None:
        self._asking, self._from_person, self._method = asking, set(from_person), method
        self.lifted: list[ast.stmt] = []
        self._hoisted: list[ast.stmt] = []

    def lift_from_script(self, tree: ast.Module) -> list[ast.stmt]:
        """Lift from the loops at the top of a file, and return the new definitions."""
        for statement in tree.body:
            if not isinstance(statement, ast.FunctionDef | ast.ClassDef):
                self._is_the_persons(statement)
        return self.lifted + self._hoisted

    def lift_from_function(self, host: ast.FunctionDef) -> list[ast.stmt]:
        """Lift from a function, and return its setting up, which is now the file's."""
        shared = (_names(host, ast.Store) | {each.arg for each in host.args.args}) - {"self"}
        setup: list[ast.stmt] = [
            deepcopy(statement)
            for statement in host.body
            if isinstance(statement, ast.Assign) and _names(statement, ast.Store)
        ]
        host.body = self._lift_block(host.body)
        host.args = _arguments(self._method)
        host.body = [*_declared_global(shared), *_without_declarations(host.body)]
        # In a branch, so that it defines what is missing and overwrites nothing.
        return [*self._hoisted, ast.If(ast.Constant(False), setup or [ast.Pass()], [])]

    def _is_the_persons(self, statement: ast.stmt) -> bool:
        """Whether a statement takes part in the person's move. If so, lift from within it."""
        asks = any(
            isinstance(node, ast.Call) and name_of(node.func) in self._asking
            for node in ast.walk(statement)
        )
        if not asks and not _reads_first(statement) & self._from_person:
            self._from_person -= _names(statement, ast.Store)
            return False
        if not hasattr(statement, "body"):
            self._from_person |= {n for n in _names(statement, ast.Store) if not names.is_mark(n)}
        for block in _BLOCKS:
            if statements := getattr(statement, block, None):
                setattr(statement, block, self._lift_block(statements))
        return True

    def _lift_block(self, statements: list[ast.stmt]) -> list[ast.stmt]:
        kept: list[ast.stmt] = []
        self._hoisted += [each for each in statements if isinstance(each, ast.FunctionDef)]
        rest = (each for each in statements if not isinstance(each, ast.FunctionDef))
        for is_the_persons, group in groupby(rest, self._is_the_persons):
            run = list(group)
            kept += run if is_the_persons else [self._function_of(run)]
        return kept or [ast.Pass()]

    def _function_of(self, run: list[ast.stmt]) -> ast.stmt:
        name = f"{PREFIX}{run[0].lineno}_to_{run[-1].end_lineno}"
        shared = {each for statement in run for each in _names(statement, ast.Store)}
        body = [_LeaveInstead().visit(statement) for statement in _without_declarations(run)]
        source = f"def {name}({'self' * self._method}): {'self.' * self._method}{name}()"
        function = ast.parse(source).body[0]
        assert isinstance(function, ast.FunctionDef)
        call, function.body = function.body[0], [*_declared_global(shared), *body]  # type: ignore[list-item]
        self.lifted.append(function)
        return ast.increment_lineno(call, run[0].lineno - 1)


def _reads_first(statement: ast.stmt) -> set[str]:
    """Name the variables that a statement reads before it sets them."""
    uses = [node for node in ast.walk(statement) if isinstance(node, ast.Name)]
    first: dict[str, ast.Name] = {}
    for use in sorted(uses, key=lambda node: (node.lineno, -node.col_offset)):
        first.setdefault(use.id, use)
    return {name for name, use in first.items() if isinstance(use.ctx, ast.Load)}


def _arguments(method: bool) -> ast.arguments:
    return ast.arguments([], [ast.arg("self")] * method, None, [], [], None, [])


def _declared_global(variables: set[str]) -> Iterator[ast.stmt]:
    if variables:
        yield ast.Global(sorted(variables))


def _without_declarations(statements: list[ast.stmt]) -> list[ast.stmt]:
    return [ast.Pass() if isinstance(each, ast.Global) else each for each in statements]
