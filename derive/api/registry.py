"""Every kind of problem. Nothing here loads SymPy."""

from derive.api.kinds import matrices, regression, trees

KINDS = {kind.name: kind for family in (regression, matrices, trees) for kind in family.KINDS}
