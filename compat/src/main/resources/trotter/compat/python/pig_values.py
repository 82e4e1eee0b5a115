"""Turns what marshal gives into functions' arguments, and their results into what marshal takes."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from datetime import date, datetime, timedelta, timezone
from reprlib import repr as short
from typing import Any, Callable

Convert = Callable[[Any], Any]

EPOCH = datetime(1970, 1, 1, tzinfo=timezone.utc)
TEXT = (str, bytes, bytearray)


class Misfit(Exception):
    """A result is not of the declared type."""

    def __init__(self, value: object, wanted: str) -> None:
        super().__init__(f"it returned {short(value)} where its outputSchema has {wanted}")


def revive(value: Any) -> Any:
    """Marshal has no bytearray, and no datetime: that comes as (..., milliseconds, microseconds, offset)."""
    kind = type(value)
    if kind is bytes:
        return bytearray(value)
    if kind is tuple:
        if value and value[0] is ...:
            zone = timezone(timedelta(milliseconds=value[3]))
            return (EPOCH + timedelta(milliseconds=value[1], microseconds=value[2])).astimezone(zone)
        return tuple(map(revive, value))
    if kind is list:
        return list(map(revive, value))
    if kind is dict:
        return {key: revive(item) for key, item in value.items()}
    return value


def converter(kind: str, inner: list[Any]) -> Convert:
    """What makes a value fit a type. It copies whatever can change, as a function may reuse what it returns."""
    parts = [converter(*part) for part in inner]
    if kind == "tuple":
        convert = row_converter(parts)
    elif kind == "bag":
        convert = bag_converter(parts, len(inner) == 1 and inner[0][0] in ("bag", "tuple"))
    elif kind == "map":
        convert = map_converter(parts[0])
    else:
        convert = SCALARS[kind]
    ready = READY.get(kind)

    def checked(value: Any) -> Any:
        if type(value) is ready or value is None:
            return value
        try:
            return convert(value)
        except (ArithmeticError, TypeError, ValueError):
            raise Misfit(value, kind) from None

    return checked


def row_converter(fields: list[Convert]) -> Convert:
    def convert(value: Any) -> tuple[Any, ...]:
        items = value if isinstance(value, (tuple, list)) else (value,)
        if not fields:
            return tuple(map(untyped, items))
        if value is None:
            return (None,) * len(fields)
        if len(items) != len(fields):
            raise Misfit(value, f"a tuple of {len(fields)}")
        return tuple([field(item) for field, item in zip(fields, items)])

    return convert


def bag_converter(fields: list[Convert], wraps_lists: bool) -> Convert:
    row = row_converter(fields)

    def convert(value: Any) -> list[Any]:
        if isinstance(value, (*TEXT, Mapping)) or not isinstance(value, Iterable):
            raise TypeError
        return [row((item,) if wraps_lists and isinstance(item, list) else item) for item in value]

    return convert


def map_converter(values: Convert) -> Convert:
    def convert(value: Any) -> dict[str, Any]:
        if not isinstance(value, Mapping):
            raise TypeError
        return {text(key): values(item) for key, item in value.items()}

    return convert


def untyped(value: Any) -> Any:
    """A single value becomes the bytes of its text, as if it had been loaded."""
    if value is None:
        return None
    if isinstance(value, (bytes, bytearray)):
        return bytes(value)
    if isinstance(value, tuple):
        return tuple(map(untyped, value))
    if isinstance(value, (list, set, frozenset)):
        return [untyped(item if isinstance(item, tuple) else (item,)) for item in value]
    if isinstance(value, Mapping):
        return {text(key): untyped(item) for key, item in value.items()}
    return text(value).encode("utf-8", "surrogateescape")


def text(value: Any) -> str:
    if isinstance(value, (bytes, bytearray)):
        return value.decode()
    if isinstance(value, bool):
        return "true" if value else "false"
    # Subclasses of str, such as NumPy's, must become the plain class.
    return value.isoformat() if isinstance(value, date) else "".join((str(value), ""))


def whole(bits: int | None) -> Convert:
    limit = float("inf") if bits is None else 1 << (bits - 1)

    def convert(value: Any) -> int:
        number = int(value)
        if not -limit <= number < limit or (number != value and not isinstance(value, TEXT)):
            raise ValueError
        return number

    return convert


def truth(value: Any) -> bool:
    word = text(value).lower()
    if word not in ("true", "false", "1", "0"):
        raise ValueError
    return word in ("true", "1")


SCALARS: dict[str, Convert] = {
    "boolean": truth,
    "int": whole(32),
    "long": whole(64),
    "biginteger": whole(None),
    "float": float,
    "double": float,
    "bigdecimal": text,
    "datetime": text,
    "chararray": text,
    "bytearray": untyped,
}

# The class that needs no conversion.
READY: dict[str, type] = {"boolean": bool, "float": float, "double": float, "chararray": str}
