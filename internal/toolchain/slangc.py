"""slangc's command line, on the compiler library that comes with slangpy.

slangpy itself compiles only for a GPU that it can open, so it is located and never imported.
"""

import ctypes
import importlib.util
import sys
from pathlib import Path

LIBRARIES = ("libslang-compiler.*", "slang-compiler.dll", "libslang.*", "slang.dll")

# Makes a request write its output files. Of all that is called here, it alone has a C++ name.
COMMAND_LINE_MODE = (
    "?spSetCommandLineCompilerMode@@YAXPEAUICompileRequest@slang@@@Z"
    if sys.platform == "win32"
    else "_Z28spSetCommandLineCompilerModePN5slang15ICompileRequestE"
)


def load() -> ctypes.CDLL:
    package = importlib.util.find_spec("slangpy")
    if package is not None and package.origin is not None:
        for pattern in LIBRARIES:
            for path in sorted(Path(package.origin).parent.glob(pattern)):
                return ctypes.CDLL(str(path))
    sys.exit("slangpy is not installed")


def main(args: list[str]) -> int:
    slang = load()
    slang.spGetBuildTagString.restype = ctypes.c_char_p
    slang.spGetDiagnosticOutput.restype = ctypes.c_char_p
    slang.spCreateSession.restype = ctypes.c_void_p
    slang.spCreateCompileRequest.restype = ctypes.c_void_p
    if args == ["-v"]:
        print(slang.spGetBuildTagString().decode())
        return 0
    session = ctypes.c_void_p(slang.spCreateSession(None))
    request = ctypes.c_void_p(slang.spCreateCompileRequest(session))
    slang[COMMAND_LINE_MODE](request)
    argv = (ctypes.c_char_p * len(args))(*(arg.encode() for arg in args))
    failed = (
        slang.spProcessCommandLineArguments(request, argv, len(args)) < 0
        or slang.spCompile(request) < 0
    )
    sys.stderr.buffer.write(slang.spGetDiagnosticOutput(request) or b"")
    return int(failed)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
