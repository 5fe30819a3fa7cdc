"""Loading the libraries in less time than a plain `import sympy` takes.

This changes how the whole process imports, so the command does it and the library never does.
"""

import sys
from importlib import import_module

# SymPy's modules import each other in circles, in an order that has to be kept. The parts named
# here stand outside those circles, and no solution needs them.
_UNUSED = {
    "sympy": "algebras geometry interactive parsing plotting printing solvers",
    "sympy.printing": "dot glsl gtk jscode julia latex maple mathematica mathml octave pretty "
    "preview python rcode repr tableform tree",
}


def _can_wait(importer: str | None, module: str, names: tuple[str, ...] | None) -> bool:
    if importer in _UNUSED and module.removeprefix(f"{importer}.") in _UNUSED[importer].split():
        return True
    return module.partition(".")[0] in sys.stdlib_module_names


def load_libraries() -> None:
    """What these libraries import for features that we do not use is left until it is touched."""
    mode, chooser = sys.get_lazy_imports(), sys.get_lazy_imports_filter()
    sys.set_lazy_imports_filter(_can_wait)
    sys.set_lazy_imports("all")
    try:
        import_module("gmpy2")  # mpmath imports it under a bare `except`, which swallows a Ctrl-C
        import_module("sympy")
        import_module("jinja2")
    finally:
        sys.set_lazy_imports(mode)
        sys.set_lazy_imports_filter(chooser)
