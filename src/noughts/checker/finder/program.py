"""A file's definitions, loaded without starting its game, and a way back to that state."""

import __future__

import ast
import builtins
import inspect
import sys
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from types import ModuleType
from typing import Any

from noughts.checker.bots import describe_crash
from noughts.checker.chance import Run, Script, steered
from noughts.checker.finder import names
from noughts.checker.finder.snapshot import Snapshot
from noughts.checker.finder.source import HALT
from noughts.checker.finder.stage import GameEnded, Halt, Stage, TimeUp
from noughts.checker.finder.stand_ins import StandIn, importer
from noughts.checker.finder.survey import Function, Survey, name_of

UNKNOWN: Any = object()

_MODULE = "noughts_bot"
_DEFINITIONS = (ast.Import, ast.ImportFrom, ast.FunctionDef, ast.ClassDef)
_PURE_CALLS = {"float", "int", "str", "list", "tuple", "dict", "range", "chr", "len", "format"}
_PURE_CALLS |= {"zeros", "full", "array", "empty", "fromkeys", "reshape", "arange", "split"}
_SETUP_SECONDS = 2.0


class Program:
    """A loaded file: its globals, and one object of each of its classes."""

    def __init__(self, path: Path, tree: ast.Module, stage: Stage) -> None:
        self.path, self.stage = path, stage
        self.survey = Survey(tree)
        self.missing: set[str] = set()  # Libraries.
        self.mishaps: list[str] = []  # What went wrong in setting up.
        self._endless: set[ast.AST] = set()
        self._import = importer(self.survey.tree, self.missing)
        self._future = 0
        sys.path.insert(0, str(path.parent))
        self.load()

    def load(self) -> None:
        """Run the file's definitions and setting up, from nothing."""
        module = sys.modules[_MODULE] = ModuleType(_MODULE)
        self.globals = vars(module)
        self.globals["__builtins__"] = {**vars(builtins), "__import__": self._import, HALT: Halt}
        self.globals["__file__"] = str(self.path)
        with steered(
            Run(Script())
        ):  # A coin tossed in setting up must fall the same way each time.
            self._set_up()

    def _set_up(self) -> None:
        self._run_block(self.survey.tree.body, surely=True)
        self.objects: dict[str, Any] = {}
        for value in list(self.globals.values()):
            self._adopt(value)
        for name, value in list(self.globals.items()):
            if self.is_own_class(value) and name not in self.objects:
                self._build(value)
        self._end_at_resets()
        self.restore = Snapshot([self.globals, self.objects], self.is_own_class).restore

    def is_own_class(self, value: object) -> bool:
        """Whether something is a class from this file or from one beside it."""
        if not isinstance(value, type) or hasattr(value, "__members__"):
            return False
        file = getattr(sys.modules.get(value.__module__), "__file__", None)
        return file is not None and Path(file).parent == self.path.parent

    def holders(self, name: str) -> list[dict[str, Any]]:
        """List the namespaces that have a variable, or else those that might."""
        spaces = [self.globals, *(vars(each) for each in self.objects.values())]
        return [space for space in spaces if name in space] or spaces

    def value_of(self, name: str) -> Any:
        """Return a global or an attribute, or UNKNOWN."""
        inherited = (getattr(type(each), name, UNKNOWN) for each in self.objects.values())
        default = next((value for value in inherited if value is not UNKNOWN), UNKNOWN)
        return self.holders(name)[0].get(name, default)

    def evaluate(self, node: ast.expr | None, function: Function) -> Any:
        """Work out an expression that is the same whenever it runs, or return UNKNOWN."""
        if node is None:
            return UNKNOWN
        scope = dict(self.globals)
        bound = {
            n.id for n in ast.walk(node) if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)
        }
        for part in ast.walk(node):
            if isinstance(part, ast.Call) and name_of(part.func) not in _PURE_CALLS:
                return UNKNOWN
            if (name := getattr(part, "id", None) or getattr(part, "attr", None)) in bound:
                continue
            if name == "self" and function.owner in self.objects:
                scope["self"] = self.objects[function.owner]
            elif name and (
                (isinstance(part, ast.Name) and name in function.local_names) or self.varies(name)
            ):
                return UNKNOWN
        with suppress(Exception, Halt), self.stage.limited(_SETUP_SECONDS):
            return eval(compile(ast.Expression(node), "<expression>", "eval"), scope)
        return UNKNOWN

    def varies(self, name: str) -> bool:
        """Whether a variable is given more than one value."""
        writes = self.survey.writes.get(name, [])
        return len({(w.how, w.value and ast.dump(w.value)) for w in writes}) > 1

    def _run_block(self, statements: list[ast.stmt], *, surely: bool) -> None:
        """Run what sets up. In a branch or a loop, that is only what defines something new."""
        for statement in statements:
            if isinstance(statement, ast.If | ast.While | ast.Try | ast.With):
                is_entered = isinstance(statement, ast.Try) or "__main__" in ast.dump(
                    getattr(statement, "test", ast.Pass())
                )
                self._run_block(statement.body, surely=surely and is_entered)
                self._run_block(getattr(statement, "orelse", []), surely=False)
            elif isinstance(statement, _DEFINITIONS):
                self._run(statement, self.stage.timeout)
            elif (surely or self._is_new(statement)) and not self._plays(statement):
                self._run(statement, _SETUP_SECONDS)

    def _is_new(self, statement: ast.stmt) -> bool:
        targets = getattr(statement, "targets", [])
        return any(isinstance(t, ast.Name) and t.id not in self.globals for t in targets)

    def _plays(self, statement: ast.stmt) -> bool:
        """Whether a statement would start a game or make a move."""
        called = {name_of(n.func) for n in ast.walk(statement) if isinstance(n, ast.Call)}
        functions = [function for function in self.survey.functions if function.name in called]
        reached = {each for function in functions for each in self.survey.reach(function)}
        if any("Button" in self.survey.reads(function) for function in functions):
            return False  # It builds a window, and leads to play only through its callbacks.
        return any(
            self.survey.is_interactive(each)
            or self.survey.is_search(each)
            or names.is_mover(each.name)
            for each in reached
        )

    def _run(self, statement: ast.stmt, seconds: float) -> None:
        if statement in self._endless:
            return
        module = ast.Module([statement], [])
        code = compile(module, str(self.path), "exec", self._future, dont_inherit=True)
        self._future |= code.co_flags & __future__.annotations.compiler_flag
        try:
            with self.stage.limited(seconds):
                exec(code, self.globals)
        except TimeUp:
            self._endless.add(statement)
        except (Halt, SystemExit):
            pass
        except Exception as error:
            if isinstance(statement, _DEFINITIONS):
                self.mishaps.append(describe_crash(error, str(self.path)))

    def _adopt(self, value: object) -> None:
        """Use the objects that the file has made itself, where it has."""
        name = type(value).__name__
        if (
            self.is_own_class(type(value))
            and name not in self.objects
            and hasattr(value, "__dict__")
        ):
            self.objects[name] = value
            for attribute in list(vars(value).values()):
                self._adopt(attribute)

    def _build(self, own_class: type) -> None:
        with suppress(Exception):
            made: Any = object.__new__(own_class)
            # An __init__ that goes on to start the game has set its attributes by then.
            with suppress(Exception, Halt, SystemExit), self.stage.limited(_SETUP_SECONDS):
                made.__init__(**dict(self._arguments_for(own_class)))
            self._adopt(made)

    def _arguments_for(self, own_class: type) -> Iterator[tuple[str, object]]:
        calls = list(self.survey.calls_of(own_class.__name__, set()))
        for index, (name, parameter) in enumerate(inspect.signature(own_class).parameters.items()):
            given = (self.evaluate(argument_in(call, index, name), f) for f, call in calls)
            value = next((value for value in given if value is not UNKNOWN), UNKNOWN)
            if parameter.kind in (parameter.VAR_KEYWORD, parameter.VAR_POSITIONAL):
                continue
            if value is not UNKNOWN:
                yield name, value
            elif parameter.default is parameter.empty:
                yield name, self._guess_argument(name)

    def _guess_argument(self, name: str) -> object:
        for class_name, made in self.objects.items():
            if name.lower() in class_name.lower() or (name == "game" and "board" in vars(made)):
                return made
        if name in ("n", "size", "board_size", "dimension", "rows", "cols"):
            return 3
        return "O" if names.is_mark(name) else StandIn()

    def _end_at_resets(self) -> None:
        """A move that wins may clear the board for a new game before the move can be read."""

        def end(*_: object, **__: object) -> None:
            raise GameEnded

        for function in self.survey.functions:
            searchers = filter(self.survey.is_search, self.survey.functions)
            if names.is_reset(function.name) and not any(
                function in self.survey.reach(s) for s in searchers
            ):
                holder = self.objects.get(function.owner or "")
                (self.globals if holder is None else vars(holder))[function.name] = end


def argument_in(call: ast.Call, index: int, name: str) -> ast.expr | None:
    """Find the expression that a call gives for a parameter."""
    if index < len(call.args):
        return call.args[index]
    return next((keyword.value for keyword in call.keywords if keyword.arg == name), None)
