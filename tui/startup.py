"""Setting up the interpreter so that a command spends its time on the command."""

import gc
import sys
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
        return lambda *values, **named: getattr(self, name)(*values, **named)


def load_libraries() -> None:
    """Without the modules that would add a fifth to a roll. Each is loaded if it is ever used."""
    stand_ins: dict[str, ModuleType | None] = {name: _Deferred(name) for name in _UNCALLED}
    # msgspec takes typing_extensions only if it can be imported, and needs nothing from it.
    stand_ins["typing_extensions"] = None
    held_back = stand_ins.keys() - sys.modules.keys()
    sys.modules.update({name: stand_ins[name] for name in held_back})  # type: ignore[misc]
    try:
        for library in ("attrs", "msgspec", "pathlib", "random", "tinydb"):
            import_module(library)
    finally:
        for name in held_back:
            del sys.modules[name]


def collect_garbage_from_now() -> None:
    """What was loaded so far lives until exit, and collecting it would only stall keys."""
    gc.freeze()
    gc.set_threshold(GC_THRESHOLD)
    gc.enable()
