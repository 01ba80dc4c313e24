"""Runs a full program on many inputs, each in a fork, to spare Python's start-up.

The judge uses this only to rule formats out. docs/functions.md specifies the protocol.
"""

import atexit
import json
import os
import sys
import tempfile
import traceback
from types import CodeType, ModuleType
from typing import NoReturn

KEPT_ERROR_BYTES = 2000


def perform(code: CodeType, path: str, arguments: list[str]) -> NoReturn:
    """Be the program, and leave as the interpreter would."""
    sys.argv = [path, *arguments]
    sys.stdin = open(0, closefd=False)  # noqa: SIM115
    module = sys.modules["__main__"] = ModuleType("__main__")
    module.__file__ = path
    status = 0
    atexit._clear()
    try:
        exec(code, vars(module))  # noqa: S102
    except SystemExit as leaving:
        if isinstance(leaving.code, int):
            status = leaving.code & 255
        elif leaving.code is not None:
            status = 1
            print(leaving.code, file=sys.stderr)
    except BaseException as error:  # noqa: BLE001
        status = 1
        os.write(2, "".join(traceback.format_exception_only(type(error), error)).encode(errors="replace"))
    finally:
        try:
            if threading := sys.modules.get("threading"):
                threading._shutdown()
            atexit._run_exitfuncs()
            # Files that the program left open are flushed as its globals go.
            vars(module).clear()
            sys.stdout.flush()
            sys.stderr.flush()
        finally:
            os._exit(status)


def main() -> None:
    """Compile the program, then run it once for each line."""
    marker, _, _, *lines = sys.stdin.buffer.read().decode().split("\n")
    path = sys.argv[1]
    with open(path, "rb") as file:
        code = compile(file.read(), path, "exec")
    os.write(1, f"{marker}R[]\n".encode())
    for line in filter(None, lines):
        text, arguments = json.loads(line)
        with (
            tempfile.TemporaryDirectory() as folder,
            tempfile.TemporaryFile() as stdin,
            tempfile.TemporaryFile() as stderr,
        ):
            stdin.write(text.encode())
            stdin.seek(0)
            child = os.fork()
            if child == 0:
                os.dup2(stdin.fileno(), 0)
                os.dup2(stderr.fileno(), 2)
                os.chdir(folder)
                perform(code, path, arguments)
            status = os.waitpid(child, 0)[1]
            exit_code = os.WEXITSTATUS(status) if os.WIFEXITED(status) else 255
            stderr.seek(max(0, stderr.seek(0, os.SEEK_END) - KEPT_ERROR_BYTES))
            result = json.dumps([exit_code, stderr.read().decode(errors="replace")])
        os.write(1, f"{marker}T{result}\n".encode())


main()
