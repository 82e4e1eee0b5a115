"""Runs the functions of one file for Trotter.

Each message is one marshalled value. It comes in pieces, each after its length in four bytes, and the last is empty.

    request  None                                          asks which functions there are
             (name, room, type, count, widths, columns)    asks for the results of `count` calls, or of
                                                           the first ones if those take `room` bytes
    answer   (True, [(name, schema)]) or (True, results)
             (False, row, exception, [(file, line, function)], advice)    the row is -1 if no call was under way
"""

from __future__ import annotations

import ast
import io
import marshal
import os
import sys
from itertools import repeat
from types import GeneratorType, ModuleType
from typing import Any, BinaryIO, Callable, Iterable, Iterator

from pig_values import Misfit, converter, revive

PIECE_BYTES = 1 << 18
NUMBERS = ("boolean", "int", "long", "float", "double")


def serve(receive: Callable[[], bytes], answers: BinaryIO, path: str) -> None:
    for descriptor in (3, 4):
        os.set_inheritable(descriptor, False)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    sys.dont_write_bytecode = True
    sys.argv = [path]
    worker = Worker(path)
    for request in map(marshal.loads, iter(receive, b"")):
        answer = memoryview(marshal.dumps(worker.answer(request), 2))
        if sys.__stdout__ and not sys.__stdout__.closed:
            sys.__stdout__.flush()
        for start in range(0, len(answer) + PIECE_BYTES, PIECE_BYTES):
            piece = answer[start : start + PIECE_BYTES]
            answers.write(len(piece).to_bytes(4, "big"))
            answers.write(piece)
        answers.flush()


class Worker:
    def __init__(self, path: str) -> None:
        self.path = path
        self.module: ModuleType | None = None
        self.results: list[Any] | None = None

    def answer(self, request: Any) -> tuple[Any, ...]:
        self.results = None
        try:
            return True, self.describe() if request is None else self.call(*request)
        except BaseException as failure:  # A call of sys.exit is a failure too.
            return (False, self.failed_row(), *explain(failure))

    def failed_row(self) -> int:
        """Is -1 if the failure came before any row."""
        return -1 if self.results is None else len(self.results)

    def describe(self) -> list[tuple[str, str | None]]:
        """Reads the file without running it: that may be slow, or need what a STORE has yet to write."""
        return [(node.name, self.schema(node)) for node in definitions(ast.parse(self.source(), self.path))]

    def schema(self, function: ast.FunctionDef) -> str | None:
        for decorator in function.decorator_list:
            if not isinstance(decorator, ast.Call):
                continue
            if getattr(decorator.func, "id", getattr(decorator.func, "attr", "")) == "outputSchema":
                try:
                    return str(ast.literal_eval(decorator.args[0]))
                except (ValueError, IndexError):
                    return str(getattr(self.load(), function.name).outputSchema)
        return None

    def call(self, name: str, room: int, declared: Any, count: int, widths: list[int], columns: list[Any]) -> list[Any]:
        function = getattr(self.load(), name)
        convert = converter(*declared)
        arguments = [map(revive, values) if special else values for values, special in columns]
        rows: Iterable[tuple[Any, ...]] = zip(*arguments) if arguments else repeat((), count)
        if widths:
            rows = (row[:width] for row, width in zip(rows, widths))
        measure = None if declared[0] in NUMBERS else len if declared[0] == "chararray" else marshalled_size
        results = self.results = []
        for row in rows:
            result = function(*row)
            # A generator runs here, so that its exceptions are not taken for a misfit.
            result = convert(list(result) if type(result) is GeneratorType else result)
            results.append(result)
            if measure and result:
                room -= measure(result)
                if room < 0:
                    break
        return results

    def source(self) -> bytes:
        with open(self.path, "rb") as file:
            return file.read()

    def load(self) -> ModuleType:
        if self.module is None:
            folder, name = os.path.split(self.path)
            module = ModuleType(os.path.splitext(name)[0])
            module.__file__ = self.path
            pig_util = sys.modules["pig_util"]
            vars(module).update(outputSchema=pig_util.outputSchema)
            sys.modules.setdefault(module.__name__, module)
            sys.path.insert(0, folder)
            exec(compile(self.source(), self.path, "exec", dont_inherit=True), vars(module))
            self.module = module
        return self.module


def marshalled_size(value: Any) -> int:
    return len(marshal.dumps(value, 2))


def definitions(node: ast.AST) -> Iterator[ast.FunctionDef]:
    """The module's own functions, also those under an `if` or a `try`."""
    for child in ast.iter_child_nodes(node):
        if isinstance(child, ast.FunctionDef):
            yield child
        elif not isinstance(child, (ast.ClassDef, ast.AsyncFunctionDef, ast.expr)):
            yield from definitions(child)


def explain(failure: BaseException) -> tuple[str, list[tuple[str, int, str]], str | None]:
    frames = []
    trace = failure.__traceback__
    while trace:
        code = trace.tb_frame.f_code
        frames.append((code.co_filename, trace.tb_lineno or 0, code.co_name))
        trace = trace.tb_next
    message, advice = str(failure), None
    if isinstance(failure, Misfit):
        return message, [], None
    if isinstance(failure, SyntaxError) and failure.filename:
        frames.append((failure.filename, failure.lineno or 0, ""))
        message, advice = failure.msg, "this is Python 3; for Python 2, REGISTER the file USING jython"
    elif isinstance(failure, ModuleNotFoundError):
        advice = f"install it for {sys.executable}, or SET pig.streaming.udf.python.command to another Python"
    elif isinstance(failure, TypeError) and "bytearray" in message:
        advice = "a field without a type arrives as a bytearray; declare its type in AS, or cast the argument"
    return type(failure).__name__ + (": " + message if message else ""), frames, advice
