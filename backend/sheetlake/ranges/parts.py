"""The parts of a review that a host may ask for."""

from typing import Literal, get_args

# "previews" are the charts with their pictures, which take longer than all the rest.
Part = Literal["blanks", "rows", "columns", "tags", "charts", "previews"]
PARTS: tuple[Part, ...] = get_args(Part)
