"""Stand-ins for windows, sounds and libraries that are not installed."""

import ast
import builtins
import re
from collections.abc import Callable, Iterator
from types import SimpleNamespace
from typing import Any

from noughts.checker.finder.stage import GameEnded, MissingLibrary

# Never imported for real, since they would open a window, make a noise or start a server.
_INTERFACES = re.compile(
    r"(?i)_?tkinter|customtkinter|ttkbootstrap|turtle|pygame\w*|pgzrun|pyglet|arcade|pyqt\d"
    r"|pyside\d|wx|kivy\w*|gi|curses|pysimplegui|easygui|guizero|graphics|matplotlib|cv2|pil"
    r"|streamlit|gradio|flask|ipywidgets|ipython|playsound|winsound|pyttsx3|pyautogui|keyboard"
)
_DIALOGS = re.compile(r"show(info|warning|error)|ask[a-z]+|msgbox|information")


class StandIn:
    """Accepts anything and does nothing, but remembers its options as a widget would.

    One for a missing library refuses to be used in a decision, which would make the bot play
    on made-up answers.
    """

    _library = ""
    _name = ""

    def __init__(self, *_: object, **options: object) -> None:
        vars(self).setdefault("_options", {}).update(options)

    def _child(self, name: str, **options: object) -> "StandIn":
        child = StandIn(**options)
        child._library, child._name = self._library, name
        return child

    def _decide(self, default: Any) -> Any:
        if self._library and not _INTERFACES.fullmatch(self._library):
            raise MissingLibrary(self._library)
        return default

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__"):
            raise AttributeError(name)
        if name == "_options":  # A subclass need not have called __init__.
            return vars(self).setdefault(name, {})
        return self._child(name)

    def __call__(self, *arguments: object, **options: object) -> Any:
        if _DIALOGS.fullmatch(self._name):
            raise GameEnded
        if len(arguments) == 1 and callable(arguments[0]) and not isinstance(arguments[0], StandIn):
            return arguments[0]  # A decorator.
        return self._child("", **options)

    def __mro_entries__(self, bases: object) -> tuple[type, ...]:
        return (StandIn,)

    def config(self, *_: object, **options: object) -> None:
        """Set options, as on a Tk widget."""
        self._options.update(options)

    def set(self, value: object = None, *_: object) -> None:
        """Set the value, as on a Tk variable."""
        self._options["value"] = value

    def get(self, *_: object) -> Any:
        """Get the value, as from a Tk variable."""
        return self["value"]

    def __getitem__(self, key: object) -> Any:
        return self._options.get(str(key), "" if key == "text" else self._child(""))

    def __setitem__(self, key: object, value: object) -> None:
        self._options[str(key)] = value

    configure, cget = config, __getitem__

    def __bool__(self) -> bool:
        return bool(self._decide(False))

    def __iter__(self) -> Iterator[object]:
        return iter(tuple(self._decide(())))

    def __index__(self) -> int:
        return int(self._decide(0))

    def __eq__(self, other: object) -> bool:
        return bool(self._decide(self is other))

    def __lt__(self, other: object) -> bool:
        return bool(self)

    def __hash__(self) -> int:
        return id(self)

    def __repr__(self) -> str:
        return ""

    def _itself(self, *_: object) -> "StandIn":
        return self

    __gt__ = __le__ = __ge__ = __lt__
    __enter__ = __exit__ = __neg__ = __add__ = __radd__ = __sub__ = __rsub__ = _itself
    __mul__ = __rmul__ = __truediv__ = __floordiv__ = __or__ = __ror__ = _itself


def importer(tree: ast.Module, missing: set[str]) -> Callable[..., Any]:
    """Make an `__import__` for one file, which notes the libraries that are not there."""
    names = [node for node in ast.walk(tree) if isinstance(node, ast.Name)]
    unbound = {node.id for node in names} - set(dir(builtins))
    unbound -= {node.id for node in names if isinstance(node.ctx, ast.Store)}

    def import_or_stand_in(
        name: str, scope: Any = None, _: Any = None, wanted: Any = (), level: int = 0
    ) -> Any:
        stand_in = StandIn()
        stand_in._library = name.partition(".")[0] or "its own package"
        if not _INTERFACES.fullmatch(stand_in._library):
            try:
                return builtins.__import__(name, scope, None, wanted, level)
            except ImportError:
                missing.add(stand_in._library)
        if "*" in (wanted or ()):  # It brings whichever names the file uses and never defines.
            return SimpleNamespace(**{each: stand_in._child(each) for each in unbound - set(scope)})
        return stand_in

    return import_or_stand_in
