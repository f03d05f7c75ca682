"""Goals that say "I can spend all my mana", for games in which mana grows by one a turn."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress

from deckodds.core.errors import InputError
from deckodds.game.bind.index import CardIndex
from deckodds.language.goals import parse_set
from deckodds.rules.game import Game

# The costs of the cards played in one turn.
Play = tuple[int, ...]
INKABLE = "type:inkable"


def grows_by_one(game: Game) -> bool:
    turns = [(turn, second) for turn in (1, 2, 3, 4) for second in (False, True)]
    return game.mana == "turn" and all(game.mana_on(*each) == each[0] for each in turns)


class CurveGoals:
    """A turn's mana goes on one card or two. Raises InputError if a card's cost is not known."""

    def __init__(self, index: CardIndex, game: Game) -> None:
        index.find(parse_set("cost:0-99", "the list"), note=False)
        self.game = game
        self.copies: Counter[int] = Counter()
        for card, copies in zip(index.cards, index.copies, strict=False):
            self.copies[card.cost or 0] += copies
        self.inkable = 0
        if any("inkable" in (card.types or ()) for card in index.cards):
            with suppress(InputError):
                self.inkable = index.size(index.find(parse_set(INKABLE, "the list"), note=False))
        # A deck with few 1-drops does not plan to use its first turn.
        first = 1 if self.copies[1] * 6 >= index.deck.size else 2
        self.turns = range(first, first + 3)

    def one_turn(self, turn: int, second: bool) -> str | None:
        """A play for all of this turn's mana. None if the deck has none.

        One card of each lower cost is taken to have been played on its own turn.
        """
        ways = []
        for play in self._plays(turn, Counter(), self.game.coin and second):
            needed = Counter(play) + Counter({cost for cost in play if cost < turn})
            if needed <= self.copies:
                ways.append(self._held(needed, turn))
        return " or ".join(ways) or None

    def every_turn(self, second: bool) -> str | None:
        """The same on each of `turns`, with each card played once, and the Coin once."""
        return self._from(self.turns, Counter(), self.game.coin and second)

    def _from(self, turns: Sequence[int], played: Counter[int], coin: bool) -> str | None:
        turn, ways = turns[0], []
        for play in self._plays(turn, played, coin):
            after = played + Counter(play)
            needed = after if self.inkable else Counter({cost: after[cost] for cost in play})
            way = f"({self._held(needed, turn)}) by turn {turn}"
            if len(turns) == 1:
                ways.append(way)
            elif rest := self._from(turns[1:], after, coin and sum(play) == turn):
                ways.append(f"{way} and ({rest})")
        return " or ".join(ways) or None

    def _plays(self, mana: int, played: Counter[int], coin: bool) -> list[Play]:
        plays: list[Play] = [(mana,), *((low, mana - low) for low in range(1, mana // 2 + 1))]
        if coin:
            # With a 1-drop in the pair, the other card would do without the Coin.
            plays += [(mana + 1,), *((low, mana + 1 - low) for low in range(2, (mana + 3) // 2))]
        return [play for play in plays if played + Counter(play) <= self.copies]

    def _held(self, cards: Counter[int], turn: int) -> str:
        counts = [f"{copies} cost:{cost}".removeprefix("1 ") for cost, copies in cards.items()]
        if self.inkable:
            return f"separate({', '.join(counts)}, {turn} {INKABLE})"
        return " and ".join(counts)
