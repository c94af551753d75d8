"""Tells a changed optimizer from the one whose runs are stored."""

import functools
import hashlib
import numbers
import types
from collections.abc import Iterator

import numpy as np


def fingerprint(function: object) -> str:
    """The function's `version` attribute, or else a hash of its code and the values it uses."""
    if hasattr(function, "version"):
        return f"version {function.version}"
    inner = function.func if isinstance(function, functools.partial) else function
    parts = _parts(function, getattr(inner, "__module__", ""), {})
    return "code " + hashlib.sha256("\n".join(parts).encode()).hexdigest()[:16]


def _names(code: types.CodeType) -> Iterator[str]:
    yield from code.co_names
    for constant in code.co_consts:
        if isinstance(constant, types.CodeType):
            yield from _names(constant)


def _contents(value: object, module: str) -> list[object]:
    """What `value` is made of. Code from other modules than the optimizer's is not followed."""
    if isinstance(value, (list, tuple)):
        return list(value)
    if isinstance(value, (set, frozenset)):
        return sorted(value, key=repr)
    if isinstance(value, dict):
        return list(value.items())
    if isinstance(value, np.ndarray):
        return [value.tolist()]
    if isinstance(value, functools.partial):
        return [value.func, value.args, value.keywords]
    if isinstance(value, types.MethodType):
        return [value.__func__, value.__self__]
    if isinstance(value, types.CodeType):
        return [value.co_code, value.co_consts, value.co_names]
    if getattr(value, "__module__", None) != module:
        return []
    if isinstance(value, types.FunctionType):
        cells = [cell.cell_contents for cell in value.__closure__ or ()]
        used = [value.__globals__.get(name) for name in _names(value.__code__)]
        return [value.__code__, value.__defaults__, value.__kwdefaults__, cells, used]
    return [type(value), dict(getattr(value, "__dict__", {}))]


def _parts(value: object, module: str, seen: dict[int, object]) -> Iterator[str]:
    if value is None or isinstance(value, (numbers.Number, str, bytes)):
        yield repr(value)
    elif id(value) not in seen:
        if not isinstance(value, (tuple, frozenset)):  # whether these are shared is an accident
            seen[id(value)] = value
        yield str(getattr(value, "__name__", type(value).__name__))
        for part in _contents(value, module):
            yield from _parts(part, module, seen)
