"""The decorators of Pig functions. Jython reads this file too, so its types are comments."""

__all__ = ["outputSchema", "outputSchemaFunction", "schemaFunction"]

MYPY = False
if MYPY:
    from typing import Callable, TypeVar

    Function = TypeVar("Function")


def outputSchema(schema):
    # type: (str) -> Callable[[Function], Function]
    """Declares the result, as in 'word:chararray'."""
    return _marker("outputSchema", schema)


def outputSchemaFunction(name):
    # type: (str) -> Callable[[Function], Function]
    """Names the function that works out the result's schema from that of the arguments. Jython only."""
    return _marker("outputSchemaFunction", name)


def schemaFunction(name):
    # type: (str) -> Callable[[Function], Function]
    """Gives a function the name by which outputSchemaFunction finds it."""
    return _marker("schemaFunction", name)


def _marker(attribute, text):
    # type: (str, str) -> Callable[[Function], Function]
    if callable(text):
        raise TypeError("@%s needs an argument in parentheses" % attribute)

    def mark(function):
        # type: (Function) -> Function
        setattr(function, attribute, text)
        return function

    return mark
