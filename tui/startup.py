"""Loading the libraries without the modules that they import but a quick roll never calls.

Those would add a fifth to `rollbook roll`. Each is still loaded when something really uses it.
"""

import sys
from importlib import import_module
from types import ModuleType

#: Imported by pathlib, msgspec, attrs and TinyDB, for URLs, schemas, tracebacks and stock storage.
_UNCALLED = ("ipaddress", "json", "msgspec.inspect", "textwrap", "tokenize")


class _Deferred(ModuleType):
    def __getattr__(self, name: str) -> object:
        return getattr(import_module(self.__name__), name)


def load_libraries() -> None:
    stand_ins: dict[str, ModuleType | None] = {name: _Deferred(name) for name in _UNCALLED}
    # msgspec takes typing_extensions only if it can be imported, and needs nothing from it.
    stand_ins["typing_extensions"] = None
    held_back = stand_ins.keys() - sys.modules.keys()
    sys.modules.update({name: stand_ins[name] for name in held_back})  # type: ignore[misc]
    try:
        for library in ("attrs", "msgspec", "pathlib", "tinydb"):
            import_module(library)
    finally:
        for name in held_back:
            del sys.modules[name]
