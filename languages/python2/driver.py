"""Calls a Python 2 function answer for the judge. docs/drivers.md has the protocol.

It is written in the syntax that Python 2 and 3 share, so that today's linters can read it.
"""

import ast
import json
import os
import re
import sys
from itertools import islice
from types import FunctionType

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Iterator

ANONYMOUS = "(anonymous)"
PROGRAM = ""  # Owns the top-level statements that define nothing.
MAX_NESTING = 100
PREVIEW_ITEMS = 1000  # How much of a lazy value is read when no list is expected.
VARARGS_FLAG = 4
MAKES_FUNCTION = (b"\x84", b"\x86")  # The instructions MAKE_FUNCTION and MAKE_CLOSURE.
Unicode = type(b"".decode())
Long = type(1 << 64)


def names_read(node, evaluates):
    # type: (Any, bool) -> set[str]
    """Find the globals that are read under a node. Strings count where they may be code."""
    if isinstance(node, ast.Name):
        return {node.id} if isinstance(node.ctx, ast.Load) else set()
    if evaluates and isinstance(getattr(node, "s", None), str):
        return set(re.findall(r"\w+", node.s))
    names = set()  # type: set[str]
    for child in ast.iter_child_nodes(node):
        names |= names_read(child, evaluates)
    if isinstance(node, (ast.Lambda, ast.FunctionDef)):
        names -= {getattr(name, "id", "") for item in node.args.args for name in ast.walk(item)}
        names.update(*(names_read(default, evaluates) for default in node.args.defaults))
    return names


def names_assigned(node):
    # type: (Any) -> set[str]
    """Find the names that are set under a node, other than by importing them."""
    parts = list(ast.walk(node))
    names = {it.id for it in parts if isinstance(it, ast.Name) and isinstance(it.ctx, ast.Store)}
    return names | {it.name for it in parts if isinstance(it, (ast.FunctionDef, ast.ClassDef))}


def load(path, scope):
    # type: (str, dict[str, Any]) -> tuple[list[str], list[str]]
    """Run an answer a statement at a time. Give its own functions, and the entries among them."""
    with open(path, "rb") as file:
        source = file.read()
    # Compiling it whole finds any syntax error first, and the `__future__` features.
    flags = compile(source + b"\n", path, "exec").co_flags & 0x3E000
    tree = compile(source + b"\n", path, "exec", ast.PyCF_ONLY_AST)  # type: Any
    evaluates = bool(re.search(b"exec|eval", source))
    defined = []  # type: list[str]
    reach = {}  # type: dict[str, set[str]]
    for node in tree.body:
        before = scope.copy()
        is_bare = isinstance(node, ast.Expr)
        kind = ast.Expression if is_bare else ast.Module  # type: Any
        part = kind(node.value if is_bare else [node])
        value = eval(compile(part, path, "eval" if is_bare else "exec", flags), scope)
        if callable(value):
            scope[ANONYMOUS] = value
        if isinstance(node, (ast.Import, ast.ImportFrom)):
            continue
        made = [n for n, v in scope.items() if callable(v) and before.get(n) is not v]
        defined = [name for name in defined if name not in made]
        # A library's function is the answer's only under a name that the answer assigns.
        assigned = {ANONYMOUS} | names_assigned(node)
        made = [n for n in made if n in assigned or getattr(scope[n], "__globals__", 0) is scope]
        defined += made
        owners = made if made and not is_bare else [PROGRAM]
        for owner in owners:
            reach.setdefault(owner, set()).update(names_read(node, evaluates and len(made) < 2))
            # Code that `exec` made is in no statement.
            code = getattr(scope.get(owner), "__code__", None)
            reach[owner].update(code.co_names if code and evaluates else ())
    if ANONYMOUS in scope:
        return defined, [ANONYMOUS]
    for middle, onward in reach.items():
        for used in reach.values():
            if middle in used:
                used |= onward
    return defined, [
        name
        for name in reversed(defined)
        if all(user in reach.get(name, ()) for user in reach if name in reach[user])
    ]


def required(function):
    # type: (FunctionType) -> int
    """Count the parameters that have no default."""
    return function.__code__.co_argcount - len(function.__defaults__ or ())


def call(function, arguments):
    # type: (Any, list[Any]) -> Any
    """Call as f(a, b), f(a)(b) or f(a)(), whichever the function asks for."""
    while type(function) is FunctionType:
        code = function.__code__
        takes_all = code.co_argcount >= len(arguments) or code.co_flags & VARARGS_FLAG
        # Defaults take the input, unless they are locals of a curried function.
        is_curried = code.co_code[-4:-3] in MAKES_FUNCTION
        if required(function) >= len(arguments) or (takes_all and not is_curried):
            break
        count = required(function) or min(code.co_argcount, 1)
        if count == len(arguments):
            break
        function, arguments = function(*arguments[:count]), arguments[count:]
        if not callable(function):
            raise TypeError("the function takes fewer arguments than it was given")
    result = function(*arguments)
    return result() if type(result) is FunctionType and not required(result) else result


def native(value):
    # type: (Any) -> Any
    """Turn parsed JSON into the values that an answer expects, with `str` for texts."""
    if isinstance(value, Unicode):
        return value.encode("utf-8")
    if isinstance(value, list):
        return [native(item) for item in value]
    if not isinstance(value, dict):
        return value
    if "tuple" in value:
        return tuple(native(value["tuple"]))
    items = native(value["set"])
    return {frozenset(item) if isinstance(item, set) else item for item in items}


def plain(value, limit, nesting=0):
    # type: (Any, int | None, int) -> Any
    """Turn a result into values that JSON has, by meaning."""
    if isinstance(value, (bytes, bytearray)):
        try:
            return value.decode("utf-8")
        except UnicodeDecodeError:
            return value.decode("latin-1")
    if value is None or isinstance(value, (int, Long, float, Unicode)):
        return value
    if hasattr(value, "tolist"):
        return plain(value.tolist(), limit, nesting)
    if hasattr(value, "__iter__") and nesting < MAX_NESTING:
        items = value.items() if isinstance(value, dict) else value
        kept = list(islice(items, None if isinstance(items, (list, tuple)) else limit))
        return [plain(item, limit, nesting + 1) for item in kept]
    try:
        return int(value) if value % 1 == 0 else float(value)
    except Exception:  # noqa: BLE001
        return re.sub(" at 0x[0-9a-f]+", "", repr(value))


def outcome(function, line, options):
    # type: (Any, str, dict[str, int]) -> str
    """Make one call, and give its status letter and JSON."""
    try:
        arguments = native(json.loads(line, strict=False))
        result = call(function, arguments)
        if "argument" in options:
            result = arguments[options["argument"] - 1]
        elif "bytes" in options and isinstance(result, (bytearray, list, tuple)):
            result = [list(item) if isinstance(item, bytearray) else item for item in result]
        elif "first" in options and hasattr(result, "next"):
            result = list(islice(result, options["first"]))
        status = "T" if options["depth"] and hasattr(result, "tolist") or result else "F"
        return status + json.dumps(plain(result, None if options["depth"] else PREVIEW_ITEMS))
    except BaseException as error:  # noqa: BLE001
        # An exit ends the call alone, so it resets nothing.
        if isinstance(error, SystemExit) and error.code in (None, 0):
            return "Fnull"
        message = "{}: {}".format(type(error).__name__, " ".join(map(repr, error.args)))
        return "E" + json.dumps(plain(message, None))


def main():
    # type: () -> None
    """Load the answer, then make each call."""
    lines = iter(sys.stdin.read().split("\n"))  # type: Iterator[str]
    marker, pinned, third = islice(lines, 3)
    words = (word.split("=") for word in ("depth=" + third).split())
    options = {key: int(value) for key, value in words}
    frames, stdout = os.fdopen(os.dup(1), "w"), sys.stdout

    def send(frame):
        # type: (str) -> None
        if not stdout.closed:
            # After `print x,` the next call would otherwise start with a space.
            setattr(stdout, "softspace", 0)  # noqa: B010
            stdout.flush()
        frames.write(marker + frame + "\n")
        frames.flush()

    del sys.argv[0]
    scope = {"__name__": "__main__", "__file__": sys.argv[0]}  # type: dict[str, Any]
    defined, entries = load(sys.argv[0], scope)
    if pinned and not (pinned in defined and callable(scope.get(pinned))):
        sys.exit("the answer has no function named " + pinned)
    send("R" + json.dumps(entries))
    for line in filter(None, lines if pinned or entries else ()):
        # Looked up each time: a function that overwrites itself is not reusable.
        send(outcome(scope.get(pinned or entries[0]), line, options))


main()
