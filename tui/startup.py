"""Setting up the interpreter so that a command spends its time on the command."""

import gc
import sys
from functools import partial
from importlib import import_module
from types import ModuleType

#: Python's 700 would collect for every page of the log that is read, and find nothing.
GC_THRESHOLD = 20_000
#: What the libraries import, for jobs that a roll never gives them.
_UNCALLED = (
    *("bisect", "ipaddress", "json", "textwrap", "tokenize", "urllib.parse"),
    *(
        f"msgspec.{name}"
        for name in ("_json_schema", "inspect", "msgpack", "structs", "toml", "yaml")
    ),
)


class _Deferred(ModuleType):
    """Stands in for a module while the libraries load, and hands on to the real one afterwards."""

    def __getattr__(self, name: str) -> object:
        if sys.modules.get(self.__name__) is not self:
            return getattr(import_module(self.__name__), name)
        if name.startswith("__"):
            raise AttributeError(name)
        # All that the libraries take from these while loading is functions.
        return partial(self._call, name)

    def _call(self, name: str, /, *values: object, **named: object) -> object:
        if sys.modules.get(self.__name__) is self:  # it is wanted while loading after all
            del sys.modules[self.__name__]
        return getattr(import_module(self.__name__), name)(*values, **named)


def load_libraries() -> None:
    """Without the modules that would add a fifth to a roll. Each is loaded if it is ever used."""
    stand_ins: dict[str, ModuleType | None] = {name: _Deferred(name) for name in _UNCALLED}
    # msgspec takes typing_extensions only if it can be imported, and needs nothing from it.
    stand_ins["typing_extensions"] = None
    if sys.platform == "linux":  # before Python 3.13, uuid loads the whole module to ask this
        platform = stand_ins["platform"] = _Deferred("platform")
        vars(platform).update(system=lambda: "Linux")
    held_back = stand_ins.keys() - sys.modules.keys()
    sys.modules.update({name: stand_ins[name] for name in held_back})  # type: ignore[misc]
    try:
        for library in ("attrs", "msgspec", "pathlib", "random", "tinydb"):
            import_module(library)
    finally:
        for name in held_back:
            if sys.modules[name] is stand_ins[name]:
                del sys.modules[name]


def collect_garbage_from_now() -> None:
    """What was loaded so far lives until exit, and collecting it would only stall keys."""
    gc.freeze()
    gc.set_threshold(GC_THRESHOLD)
    gc.enable()
