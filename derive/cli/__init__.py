"""The command. It holds no mathematics, and loads none until a problem is to be solved."""

import gc
import os
import sys
lazy import warnings
lazy from contextlib import suppress

from derive.cli import streams

# These are loaded inside `main`, where a Ctrl-C is caught.
lazy from derive.cli.commands import parse
lazy from derive.core.errors import InputError, OutputWarning

BAD_INPUT, INTERRUPTED, CLOSED_PIPE = 2, 130, 141


def main(argv: list[str]) -> int:
    """Run the command and return its exit status."""
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("default", OutputWarning)
            warnings.showwarning = lambda message, *_, **__: _say(f"warning: {message}")
            try:
                command, arguments = parse(argv)
                status = command(arguments)
            except SystemExit as done:  # after --help
                status = int(done.code or 0)
        sys.stdout.flush()
    except KeyboardInterrupt:
        return INTERRUPTED
    except InputError as error:
        _say(str(error))
        return BAD_INPUT
    except BrokenPipeError:
        return CLOSED_PIPE
    except OSError as error:  # such as a full disk under standard output
        _say(f"{error.strerror or error}.")
        return BAD_INPUT
    return status


def _say(message: str) -> None:
    with suppress(OSError):
        print(f"derive: {message}", file=sys.stderr, flush=True)


def run() -> None:
    # Collecting garbage while SymPy is imported, and taking it apart again at exit, would cost
    # more than the whole solution does.
    gc.set_threshold(1_000_000)
    # To find the digits of a cubic's root, SymPy would spend a second loading these for nothing.
    sys.modules.update(dict.fromkeys(["scipy", "numpy"]))  # type: ignore[arg-type]
    streams.prepare()
    os._exit(main(sys.argv[1:]))
