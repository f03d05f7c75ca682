"""`deckodds swiss`: a whole tournament or, given standings, its last rounds."""

from deckodds.commands.command import Context, option_name
from deckodds.commands.swiss.request import SwissRequest
from deckodds.core.errors import InputError
from deckodds.core.result import Result


def solve(request: SwissRequest, context: Context) -> Result:
    if request.standings is None:
        from deckodds.commands.swiss.cut import chance_of_cut

        for name in ("me", "opponent", "rounds_left", "scoring"):
            if getattr(request, name) is not None:
                raise InputError(
                    f"{option_name(name)} needs --standings", "without them, use --record 4-1"
                )
        return chance_of_cut(request, context)
    from deckodds.commands.swiss.draw_in import draw_in

    for name in ("need", "draw_rate", "simulate"):
        if getattr(request, name) is not None:
            raise InputError(f"{option_name(name)} does not go with --standings", "leave one out")
    return draw_in(request, request.standings, context)
