"""Makes a question's `Casting`: every way to play that can matter, under the game's mana rules."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import replace
from typing import Any

from deckodds.core.errors import InputError, Place
from deckodds.game.bind.all_cards import AllCards
from deckodds.game.bind.cast_goals import check_playable, has_no_cost, other_faces
from deckodds.game.bind.effects import Effect, is_land_way, own_effect
from deckodds.game.bind.goals import BoundGoal
from deckodds.game.bind.lands import all_lands
from deckodds.game.bind.once import Limits
from deckodds.game.bind.ways import WayBinder, default_land
from deckodds.game.casting import Casting, Playable, UnderWay
from deckodds.game.goal import AtLeast, Zone, atoms, members
from deckodds.game.mana import FREE, SNOW, Price
from deckodds.game.moves import asked_in_play
from deckodds.game.steps.top import ExileToPlay
from deckodds.game.ways import Lasting, Makes, Mana, Trigger, Way, changed, within
from deckodds.language.effects import Part
from deckodds.language.syntax import Name, Type
from deckodds.rules.game import Game

_HERE = Place.whole("")
# Parts that say something of a card, and are no way to play it.
_NO_WAY = {"starts in hand", "redraw"}
_INK = Way("ink", lasting=Lasting(((Makes(Mana((0,))),),)), counts_in_play=False)


class CastingBinder:
    """After `casting`, its fields say how mana was modelled, for the answer to tell."""

    def __init__(
        self,
        cards: AllCards,
        effects: list[Effect],
        goal: BoundGoal,
        game: Game | None,
        second: bool,
        under_way: UnderWay | None,
        in_play: int = 0,
    ) -> None:
        self._cards = cards
        self._index = cards.index
        self.effects = effects
        self._goal = goal
        self.game = game
        self.second = second
        self.under_way = under_way
        self._in_play = in_play
        self._asked = 0
        for atom, helps in atoms(goal.condition):
            if atom.zone in (Zone.CAST, Zone.IN_PLAY) or (atom.zone is Zone.HELD and not helps):
                self._asked |= atom.cards
        self.needs_mana = self.has_colours = self.ignores_colours = False
        self.unknown_lands = self.ink = self.lands = 0
        self._index.consult()

    def casting(self, names: Collection[str] | None = None) -> Casting | None:
        """With only the effects of these names. None if no card need be played."""
        effects = [effect for effect in self.effects if names is None or effect.name in names]
        ways, lands, texts = self._ways(effects, self._known_lands())
        if self._pays("lands") and (_has_price(ways) or self._asked):
            ways, lands, texts = self._ways(effects, all_lands(self._index))
        starting, redraw = (_having(texts, name) for name in ("starts in hand", "redraw"))
        acts = any(_moves_cards(way) for own in ways.values() for way in own)
        hides = self.under_way and self.under_way.hides
        if not (self._goal.is_played or starting or hides or (effects and (acts or redraw))):
            return None
        mana = self._with_mana(ways, lands)
        grouped: dict[tuple[tuple[Way, ...], Way | None], int] = defaultdict(int)
        entering = self._in_play
        for step in (step for own in ways.values() for way in own for step in way.steps):
            entering |= step.puts_in_play
        for number, own in self._in_colours(ways).items():
            staying = [way for way in own if way.how == "land"]
            staying += [way for way in own if way.how == "cast" and way.lasting]
            grouped[own, staying[0] if staying and entering >> number & 1 else None] |= 1 << number
        return Casting(
            tuple(Playable(cards, *key) for key, cards in grouped.items() if key[0]),
            tuple(dict.fromkeys(effect.name for effect in effects)),
            mana,
            self.second,
            starting,
            redraw,
            lands if self.needs_mana else 0,
            self.under_way,
        )

    def _pays(self, how: str) -> bool:
        return self.game is not None and self.game.mana == how

    def _known_lands(self) -> int:
        return self._index.matching(Name("land", False, _HERE)) if self._pays("lands") else 0

    def _ways(
        self, effects: list[Effect], lands: int
    ) -> tuple[dict[int, list[Way]], int, dict[int, Effect]]:
        """Each card's ways, the lands, and the text that each card is played by."""
        cards, game = self._cards, self.game
        texts = {n: effect for effect in effects for n in members(effect.cards)}
        for number in cards.numbers():
            if number not in texts and (own := own_effect(cards, number)):
                texts[number] = own if lands >> number & 1 else _always_on(own, self._pays("lands"))
        limits = Limits(cards, texts.values(), game, self.second)
        prizes = self.under_way.prizes if self.under_way else game and game.prizes
        binders = {n: WayBinder(cards, n, limits, prizes or None) for n in cards.numbers()}
        ways: dict[int, list[Way]] = defaultdict(list)
        self.unknown_lands = 0
        for number, binder in binders.items():
            land = default_land(binder, self._finds(number, lands)) if lands >> number & 1 else None
            effect = texts.get(number)
            every = {part.name for way in effect.ways for part in way} if effect else set()
            for parts in effect.ways if effect else ():
                if not self._pays("lands"):
                    parts = tuple(part for part in parts if part.name != "when played")
                names = {part.name for part in parts}
                if effect and (effect.written or every - {"evolves"}) and names - _NO_WAY:
                    ways[number] += binder.ways(effect, parts, land)
            if land and not any(way.how == "land" for way in ways[number]):
                ways[number].insert(0, land)
            if land and binder.card.makes is None and not binder.card.fetches:
                uses = (way.lasting == land.lasting for way in ways[number])
                self.unknown_lands |= any(uses) << number
        if any(isinstance(part, ExileToPlay) for part in within(list(ways.values()))):
            # Such a card counts for the goal only if it is played.
            for atom, helps in atoms(self._goal.condition):
                self._asked |= atom.cards if helps and atom.zone is Zone.HAND else 0
        self._add_plain(ways, binders, texts, lands)
        return {number: own for number, own in ways.items() if own}, lands, texts

    def _add_plain(
        self,
        ways: dict[int, list[Way]],
        binders: dict[int, WayBinder],
        texts: dict[int, Effect],
        lands: int,
    ) -> None:
        """A card with no effect is cast only if the goal or another card can ask about that."""
        free = not (self._pays("lands") or self._pays("turn"))
        magic = self._pays("lands")
        written = sum(effect.cards for effect in self.effects if effect.written)
        for number, cost in other_faces(self._goal, self._cards, written).items():
            ways[number] = [way for way in ways[number] if way.how != "cast"]
            ways[number] += binders[number].plain([Part("cost", (("cost", cost),), _HERE)], free)
        named, done = self._asked | self._in_play | _named_by(list(ways.values())), lands
        while waiting := [n for n in binders if (named & ~done) >> n & 1]:
            for number in waiting:
                done |= 1 << number
                never = magic and has_no_cost(binders[number].card) and not written >> number & 1
                if not (never or any(way.how == "cast" for way in ways[number])):
                    # An effect that is switched off for a comparison still gives its card's cost.
                    told = (e for e in self.effects if e.written and e.cards >> number & 1)
                    text = next(told, texts.get(number))
                    plain = binders[number].plain(_as_cast(text), free)
                    ways[number] += plain
                    named |= _named_by(plain)
        put = 0
        for step in (step for own in ways.values() for way in own for step in way.steps):
            put |= step.puts_in_play
        check_playable(self._goal, self._cards, ways, lands, put | self._in_play, magic)

    def _finds(self, number: int, lands: int) -> int:
        kinds = [set(kind.split()) for kind in self._cards.card(number).fetches or ()]
        types = (
            {n: self._cards.card(n).types or frozenset() for n in members(lands)} if kinds else {}
        )
        return sum(1 << n for n, own in types.items() if any(kind <= own for kind in kinds))

    def _with_mana(self, ways: dict[int, list[Way]], lands: int) -> Game | None:
        """Fits the ways to the game's mana, and gives the game if its turns bring some."""
        game, index = self.game, self._index
        wanted = {
            number: [way for way in own if _does_more_than_mana(way) or self._asked >> number & 1]
            for number, own in ways.items()
        }
        named = 0
        # A Stage 2 names its Stage 1, which in turn names the Basic.
        while more := _named_by(list(wanted.values())) & ~named:
            named |= more
            wanted = {n: own if named >> n & 1 else wanted[n] for n, own in ways.items()}
        if _counts_hand(list(wanted.values())):
            # Any card may be worth playing, only to be rid of it.
            wanted = dict(ways)
        self.lands, self.ink = lands, 0
        self.needs_mana = game is not None and game.mana != "none" and _has_price(wanted)
        if not self.needs_mana:
            for number, own in wanted.items():
                ways[number] = list(changed(tuple(own), _free))
            return None
        assert game is not None
        mid_game = self.under_way is not None and self.under_way.mana is None
        if game.mana == "unknown" or mid_game:
            where = f"in {game.name}" if game.mana == "unknown" else "in a game under way"
            hint = (
                'write the effect with no cost, as in "Name: draw 1", if you can always pay for it'
            )
            example = (
                '"3 Forest"' if game.mana == "lands" else '"5 ink"' if game.ink else '"5 mana"'
            )
            if game.mana != "unknown":
                hint = f"give it with --in-play, as in {example}" + f"; or {hint}" * bool(
                    self.effects
                )
            raise InputError(f"it is not known what mana there is {where}", hint)
        if game.ink:
            self.ink = index.matching(Type("inkable", _HERE)) | index.matching(
                Name("ink", False, _HERE)
            )
            for number in members(self.ink):
                ways.setdefault(number, []).append(_INK)
        return game if game.mana == "turn" and not self.ink else None

    def _in_colours(self, ways: dict[int, list[Way]]) -> dict[int, tuple[Way, ...]]:
        """The ways with only the colours that some price asks for."""
        lands = self.lands & self._index.blanks - 1
        self.ignores_colours = not lands or not lands & ~self.unknown_lands
        colours = 0
        for price in within(list(ways.values())):
            for symbol in price.symbols if isinstance(price, Price) else ():
                colours |= symbol
        self.has_colours = bool(colours)
        colours *= not self.ignores_colours

        def in_colours(part: Any) -> Any:
            if isinstance(part, Price) and not colours:
                return Price(part.size)
            if isinstance(part, Mana):
                symbols = tuple(symbol & colours for symbol in part.symbols)
                return replace(part, symbols=symbols, snow=part.snow and bool(colours & SNOW))
            return part

        alike = {own: changed(own, in_colours) for own in {tuple(own) for own in ways.values()}}
        return {number: tuple(dict.fromkeys(alike[tuple(own)])) for number, own in ways.items()}


def _always_on(effect: Effect, has_lands: bool) -> Effect:
    """What a card does when it is not switched on."""
    rules = ("evolves", "starts in hand")
    ways = [
        way if has_lands and is_land_way(way) else tuple(p for p in way if p.name in rules)
        for way in effect.ways
    ]
    return effect._replace(ways=tuple(filter(None, ways)) or ((),))


def _as_cast(text: Effect | None) -> tuple[Part, ...]:
    """The way that says how a card is cast. The cost of discarding it for an effect does not."""
    for way in text.ways if text else ():
        leaves = (part.fields[0][1] for part in way if part.name == "this")
        if not (
            {"discard", "exile", "shuffle"} & set(leaves)
            or any(p.name in ("cycling", "from discard") for p in way)
        ):
            return way
    return ()


def _having(texts: dict[int, Effect], name: str) -> int:
    parts = ((n, part) for n, effect in texts.items() for way in effect.ways for part in way)
    return sum({1 << number for number, part in parts if part.name == name})


def _moves_cards(way: Way) -> bool:
    return any(step.sees or step.gains or step.shuffles or step.uses_hand for step in way.steps)


def _does_more_than_mana(way: Way) -> bool:
    return _moves_cards(way) or any(step.land_drops or step.uses_play for step in way.steps)


def _counts_hand(ways: object) -> bool:
    return any(
        getattr(part, "uses_hand", 0) or (isinstance(part, AtLeast) and part.zone is Zone.HELD)
        for part in within(ways)
    )


def _has_price(ways: dict[int, list[Way]]) -> bool:
    return any(a.price.size for own in ways.values() for way in own for a in way.abilities)


def _free(part: Any) -> Any:
    return FREE if isinstance(part, Price) else part


def _named_by(ways: object) -> int:
    """The cards whose being cast, or being in play, something here can ask about."""
    named = 0
    for part in within(ways):
        for cards in asked_in_play(part):
            named |= cards
        if isinstance(part, Trigger):
            named |= part.among
        elif isinstance(part, AtLeast) and part.zone is Zone.IN_PLAY:
            named |= part.cards
        named |= getattr(part, "uses_play", 0)
    return named
