"""Decision trees."""

from derive.api.options import Kind

KINDS: tuple[Kind, ...] = ()
