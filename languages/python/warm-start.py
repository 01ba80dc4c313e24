"""Starts Python once, and runs a script in a fork for each case. docs/sandbox.md has the protocol.

Usage: warm-start.py ROLE SCRIPT [ARGUMENT]...

ROLE says what the script is: an `answer`, a `driver` whose first argument is the answer, or the
`interpreter` of another language. No code of an answer's runs before the fork.
"""

import _ast
import _thread
import atexit
import gc
import io
import os
import sys
from _frozen_importlib_external import SourceFileLoader

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from types import CodeType
    from typing import Any

ORDERS, REPLIES, ARGUMENTS = 3, 4, 5

# Importing these early cannot be seen: they read no input and keep no clock, and what is random
# in them is seeded again in each fork.
SAFE_MODULES = frozenset(
    """ast base64 binascii bisect calendar cmath collections copy datetime decimal difflib
    fractions functools heapq itertools json math numpy operator random re statistics string struct
    sympy textwrap unicodedata zlib""".split()  # noqa: SIM905
)

# To find these in the driver would add a tenth to the start.
DRIVER_MODULES = ("_json", "site", "driver_answer", "opcode")

STOCK_FILES = {"answer.py", "driver.py", "driver_answer.py", "multiprocessing.py", "warm-start.py"}

PROBED_LIMIT = 100
# Frames left under the recursion limit, counted from a script's top level.
HEADROOM_PROBE = """
def deeper(depth):
    try:
        return deeper(depth + 1)
    except RecursionError:
        return depth
reached = deeper(2)
"""


def imported_by(path: str) -> "list[str]":
    """Name the modules that a file imports at its top level."""
    try:
        with open(path, "rb") as file:
            tree: Any = compile(file.read(), path, "exec", _ast.PyCF_ONLY_AST)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return []
    names = []
    for node in tree.body:
        if isinstance(node, _ast.Import):
            names += [alias.name for alias in node.names]
        elif isinstance(node, _ast.ImportFrom) and node.module and not node.level:
            names.append(node.module)
    return names


def import_early(role: str) -> None:
    """Import what every run would, where that cannot be told from importing it late."""
    if role == "interpreter":
        names = imported_by(sys.argv[0])
    else:
        names = []
        # A helper's own files could take the place of a module, or of one that it imports.
        own = {name for name in os.listdir(sys.path[0]) if name.endswith(".py")}
        if own <= STOCK_FILES:
            answer = sys.argv[role == "driver"]
            names = [name for name in imported_by(answer) if name in SAFE_MODULES]
    for name in names:
        try:
            __import__(name)
        except ImportError:
            pass  # Each run will meet this itself.


def load_driver() -> "CodeType | None":
    """Import the driver's modules and give its code, from their compiled files if they have any."""
    sys.path.insert(0, os.path.dirname(sys.argv[0]))
    try:
        for name in DRIVER_MODULES:
            __import__(name)
    finally:
        del sys.path[0]
    return script_loader().get_code("__main__")


def script_loader() -> SourceFileLoader:
    """Make the loader that Python would make for the script."""
    return SourceFileLoader("__main__", sys.argv[0])


def compile_script() -> "CodeType":
    """Compile the script as Python would."""
    with open(sys.argv[0], "rb") as file:
        return compile(file.read(), sys.argv[0], "exec")


def prepare(role: str) -> "CodeType | None":
    """Import and compile. Give no code if each run must see the compiler's complaint itself."""
    stderr, sys.stderr = sys.stderr, io.StringIO()
    try:
        import_early(role)
        sys.stderr = complaints = io.StringIO()
        code = load_driver() if role == "driver" else compile_script()
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return None
    finally:
        sys.stderr = stderr
    return None if complaints.getvalue() else code


def seeders() -> "list[Callable[[], object]]":
    """List what seeds the generators that exist already. `random` sees to its own main one."""
    found = []
    if random := sys.modules.get("random"):
        own = random.seed.__self__
        found += [
            item.seed for item in gc.get_objects() if type(item) is random.Random and item != own
        ]
    if numpy_random := sys.modules.get("numpy.random"):
        found.append(numpy_random.seed)
    return found


def serve() -> None:
    """Fork for each order. Return only in a fork, once that has its arguments."""
    while True:
        os.write(REPLIES, b"ready\n")
        if not os.read(ORDERS, 1):
            os._exit(0)
        if not (middle := os.fork()):
            break
        os.waitpid(middle, 0)
    if os.fork():
        os._exit(0)  # This leaves the fork to the runner.
    os.setsid()
    os.write(REPLIES, b"%d\n" % os.getpid())
    line = b""
    while not line.endswith(b"\n"):
        line += os.read(ARGUMENTS, 65536) or os._exit(1)
    os.closerange(ORDERS, ARGUMENTS + 1)
    os.chdir(os.environ["HOME"])
    sys.argv += [os.fsdecode(bytes.fromhex(word.decode())) for word in line.split(b",")[:-1]]


def new_main_module() -> "dict[str, Any]":
    """Make the module that Python would make for the script, and give its variables."""
    module = sys.modules["__main__"] = type(sys)("__main__")
    scope = vars(module)
    scope.update({name: value for name, value in globals().items() if name.startswith("__")})
    scope.update(__doc__=None, __file__=sys.argv[0], __loader__=script_loader())
    return scope


def run(code: "CodeType | None", scope: "dict[str, Any]") -> object:
    """Run the script, and give what it would pass to `exit`."""
    try:
        exec(code or compile_script(), scope)  # noqa: S102
    except SystemExit as leaving:
        return 0 if leaving.code is None else leaving.code
    except KeyboardInterrupt:
        raise
    except BaseException as error:  # noqa: BLE001
        trace = error.__traceback__
        while trace and trace.tb_frame.f_globals is globals():
            trace = trace.tb_next
        sys.excepthook(type(error), error.with_traceback(trace), trace)
        return 1
    return 0


def is_spent(item: "Any") -> bool:
    """Tell whether an object's finaliser is known to have nothing to do."""
    if type(item) in (io.FileIO, io.BufferedReader, io.BufferedWriter, io.TextIOWrapper):
        try:
            return not item.writable()
        except ValueError:
            return True  # It is closed.
    return type(item).__name__ == "generator" and item.gi_frame is None


def end_quickly(status: int, had_ctypes: bool) -> None:
    """Exit at once if Python's own, slow way out would do no more than flush. Else return."""
    if _thread._count() or ("_ctypes" in sys.modules) != had_ctypes:
        return
    atexit._run_exitfuncs()
    # Frozen objects are neither collected nor listed, so these are the script's own.
    gc.collect()
    objects = gc.get_objects()
    finalised = {kind for kind in set(map(type, objects)) if hasattr(kind, "__del__")}
    if finalised and not all(is_spent(item) for item in objects if type(item) in finalised):
        return
    if sys.stdout is sys.__stdout__ and sys.stderr is sys.__stderr__ and flush():
        os._exit(status)


def flush() -> bool:
    """Flush the standard streams, and tell whether that worked."""
    try:
        sys.stderr.flush()
        sys.stdout.flush()
    except (AttributeError, OSError, ValueError):
        return False
    return True


def main() -> None:
    """Get ready, fork, and in each fork run the script."""
    _, role, *sys.argv = sys.argv
    sys.path[0] = os.path.dirname(os.path.realpath(sys.argv[role == "driver"]))
    code = prepare(role)
    reseeding = seeders()
    had_ctypes = "_ctypes" in sys.modules

    # The frames under the script must not use up its recursion.
    probe: dict[str, Any] = {}
    limit = sys.getrecursionlimit()  # An imported module may have made it huge.
    sys.setrecursionlimit(PROBED_LIMIT)
    run(compile(HEADROOM_PROBE, "", "exec"), probe)
    sys.setrecursionlimit(min(limit + PROBED_LIMIT - probe["reached"], 2**31 - 1))

    gc.freeze()  # A collection in a fork would otherwise copy every page.
    serve()
    for seed in reseeding:
        seed()
    status: Any = run(code, new_main_module())
    if flush() and isinstance(status, int) and 0 <= status < 256:
        end_quickly(status, had_ctypes)
    sys.exit(status)


main()
