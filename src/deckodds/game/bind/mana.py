"""What each turn has to spend on effects, by the game's rules."""

from typing import NamedTuple

from deckodds.core.errors import InputError
from deckodds.game.bind.index import CardIndex
from deckodds.game.plan import Effect, Play
from deckodds.rules.game import Game


class Casting(NamedTuple):
    """A question's effects. `game` is None where they cost nothing; `lands` may pay."""

    effects: tuple[Effect, ...]
    game: Game | None = None
    second: bool = False
    lands: int | None = None

    def play(self, turn: int) -> Play:
        if self.game is None:
            return Play(self.effects)
        mana = 0 if self.lands is not None else self.game.mana_on(turn, self.second)
        return Play(self.effects, mana, self.lands, self.game.coin and self.second)

    def in_words(self) -> str:
        game = self.game
        if game is None:
            return "Effects cost nothing"
        if self.lands is not None:
            text = "Mana: one land a turn, each paying for anything at once"
        else:
            first = ", ".join(str(game.mana_on(turn, self.second)) for turn in (1, 2, 3))
            text = f"Mana by turn: {first} and so on" + f", up to {game.max_mana}" * bool(
                game.max_mana
            )
        text += (
            ", and the Coin once" * (game.coin and self.second) + "; all of it may go on effects"
        )
        return text + " (unconfirmed for this game)" * game.mana_unconfirmed


def casting(
    effects: list[Effect], index: CardIndex, game: Game | None, second: bool, under_way: bool
) -> Casting:
    if game is None or game.mana == "none" or not any(effect.cost for effect in effects):
        return Casting(tuple(effects))
    if game.mana == "unknown" or under_way:
        where = "in a game under way" if under_way else f"in {game.name}"
        raise InputError(
            f"it is not known what mana there is {where}",
            'write the effect with no cost, as in "Name: draw 1", if you can always pay for it',
        )
    return Casting(
        tuple(effects), game, second, index.kind("land") if game.mana == "lands" else None
    )
