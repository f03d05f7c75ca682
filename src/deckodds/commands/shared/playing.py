"""The part of a question that plays cards: what is switched on, and what the answer says of it."""

from collections.abc import Collection
from functools import cached_property

from deckodds.commands.command import card_list, pairs
from deckodds.commands.shared.draw_flags import DrawRequest
from deckodds.commands.shared.rules_left_out import rules_left_out
from deckodds.core.cards import Card
from deckodds.core.digits import counted
from deckodds.core.errors import InputError, listed
from deckodds.core.names import stems
from deckodds.core.result import Assumption
from deckodds.game.bind.all_cards import AllCards
from deckodds.game.bind.casting import CastingBinder
from deckodds.game.bind.effects import bind_effects, left_out, switched_off
from deckodds.game.bind.goals import BoundGoal
from deckodds.game.casting import Casting, UnderWay
from deckodds.game.goal import members
from deckodds.game.state import Step
from deckodds.game.steps.hand import DiscardAtRandom
from deckodds.game.steps.top import Exile, Mill, Surveil
from deckodds.language.lists import Item, parse_items
from deckodds.rules.game import Game

# With more effects than this, only what all of them add together is shown.
MOST_ONE_BY_ONE = 8


class Playing:
    """`casting` is None where no card need be played, and the cards drawn can simply be counted."""

    def __init__(
        self,
        request: DrawRequest,
        cards: AllCards,
        game: Game | None,
        goal: BoundGoal,
        mid_game: bool,
    ) -> None:
        self._request = request
        self._cards = cards
        self._index = index = cards.index
        self._game = game
        self._goal = goal
        self.assumptions: list[Assumption] = []
        self.effects, self.every = bind_effects(pairs(request.effect, ": "), cards)
        if index.deck.format != "inline" and index.deck.data and index.deck.data.game:
            # A Quest changes the opening hand, so it is worth the wait to know if a card is one.
            singles = (card for card, n in zip(index.cards, index.copies, strict=False) if n == 1)
            index.consult(quick=all((card.cost or 0) > 1 for card in singles))
        self.in_play: list[Item] = []
        self._in_play = 0
        self.under_way = self._position() if mid_game else None
        self.casting: Casting | None = None
        self._say_what_is_off()
        has_quest = any(map(starts_in_hand, index.cards))
        hides = self.under_way and self.under_way.hides
        if (
            self.effects
            or goal.is_played
            or hides
            or (has_quest and request.given is None and not mid_game)
        ):
            self._bind()

    @property
    def one_by_one(self) -> list[str]:
        """The effects whose gains are shown apart, in the order given."""
        names = list(self.casting.effects) if self.casting else []
        return [] if self.every or len(names) > MOST_ONE_BY_ONE else names

    @cached_property
    def without_effects(self) -> Casting | None:
        return self.only(()) if self.casting and self.effects else self.casting

    @cached_property
    def effects_are_optional(self) -> bool:
        """Whether a player could leave them all alone, and so do as well as with no effects.

        Not if one changes the opening hand, or a card that is played anyway: it may be a drawback.
        """
        if not (self.casting and self.casting.effects):
            return False
        plain = self.without_effects or Casting(())
        played = self._in_play
        for playable in plain.playable:
            played |= playable.cards * any(way.how != "ink" for way in playable.ways)
        changed = any(effect.cards & played for effect in self.effects)
        return not changed and plain.starting == self.casting.starting

    def only(self, names: Collection[str]) -> Casting | None:
        return self._binder().casting(names)

    @property
    def sets(self) -> list[int]:
        """The sets of cards that are told apart, whichever effects are switched on."""
        if not self.casting:
            return []
        without = self.without_effects.sets if self.without_effects else []
        own = [effect.cards for effect in self.effects if effect.name in self.one_by_one]
        return [*self.casting.sets, *without, *own]

    def _binder(self) -> CastingBinder:
        return CastingBinder(
            self._cards,
            self.effects,
            self._goal,
            self._game,
            self._request.second,
            self.under_way,
            self._in_play,
        )

    def _bind(self) -> None:
        game, goal = self._game, self._goal
        if self._request.given is not None:
            raise InputError(
                "--given cannot be used with effects, which are played to suit the goal"
                if self.effects
                else "--given cannot be used in a game that is played to suit the goal",
                "drop one of them; a game under way can be set up with --hand",
            )
        if not game and (place := goal.zones.get("cast") or goal.zones.get("play")):
            raise InputError("playing cards needs a game's mana and turns", "add --game", place)
        self._check_mana()
        if game and game.set_aside and self.under_way and self._request.prizes_left is None:
            raise InputError(
                "effects in a game under way need to know how many cards still lie face down",
                "give --prizes-left",
            )
        binder = self._binder()
        self.casting = casting = binder.casting()
        self.assumptions += [effect.assumption() for effect in self.effects]
        self._say_what_is_left_out(binder)
        if casting is None:
            return
        steps = [step for playable in casting.playable for w in playable.ways for step in w.steps]
        exiles = any(isinstance(step, Exile) for step in steps)
        if game and "prizes" in goal.zones and (exiles or game.life_cards):
            raise InputError(
                "with effects, prizes cannot be told from other cards that left the deck unseen",
                'ask "in deck" instead, or drop the effect that exiles',
                goal.zones["prizes"],
            )
        if (
            "discard" in goal.zones
            and not any(map(_discards, steps))
            and not any(
                way.how == "discard" for playable in casting.playable for way in playable.ways
            )
        ):
            self._index.warnings.append(
                "No effect that is switched on mills or discards, so the discard pile stays empty. "
                "A spell that was cast is not counted there."
            )
        if game and not self.under_way:
            self._check_starting(casting, game)
        if casting.playable:
            self._say_how(binder, casting)

    def _check_mana(self) -> None:
        game, goal, start = self._game, self._goal, self.under_way
        for tally, written in goal.tallies.items():
            is_imagined = tally.zone == "cast" and written.cards.place.text.startswith("{")
            if game and game.mana == "none" and is_imagined:
                hint = 'name a card, as in "cast A"'
                raise InputError(f"{game.name} has no mana to pay a cost with", hint, written.place)
        if start and start.mana is None and game and game.mana == "lands" and "play" in goal.zones:
            hint = 'give it with --in-play, as in "3 Forest", or "" for nothing'
            raise InputError("it is not known what is in play", hint, goal.zones["play"])
        priced = (p for e in self.effects for way in e.ways for p in way if p.name == "cost")
        if not game and self._request.in_play is not None and any(priced):
            raise InputError("with no game, mana is not counted", "add --game, or drop --in-play")

    def _check_starting(self, casting: Casting, game: Game) -> None:
        if not casting.starting:
            return
        names = self._cards.names(casting.starting)
        if self._index.size(casting.starting) > game.hand(self._request.second) or (
            game.mulligan in ("forced", "paris", "vancouver")
        ):
            raise InputError(f"{listed(names)} cannot all start in hand in {game.name}")
        text = f"Starts in hand, in the place of another card: {listed(names)}"
        self.assumptions.append(Assumption("starts_in_hand", tuple(names), text))

    def _position(self) -> UnderWay:
        request, index, game = self._request, self._index, self._game
        prizes = request.prizes_left
        if prizes is not None and not (game and game.set_aside):
            raise InputError("there are no prize cards here", "add --game pokemon")
        if prizes is not None and game and not 0 <= prizes <= game.set_aside:
            raise InputError(
                f"--prizes-left takes 0 to {game.set_aside} in {game.name}, not {prizes}"
            )
        has_lands = bool(game and game.mana == "lands")
        mana = 0 if has_lands and request.in_play is not None else None
        commanders = 0
        for item in parse_items(text := card_list(request.in_play), "--in-play"):
            name = item.cards.place.text
            is_card = index.is_whole_name(name) and not (game and game.ink)
            if stems(name) in (("mana",), ("ink",)) and not is_card:
                mana = min(100, (mana or 0) + (1 if item.copies is None else item.copies))
                continue
            cards = 0 if index.is_other(item.cards) else self._cards.find(item.cards)
            self._in_play |= cards
            if cards >= 2 * index.blanks:
                commanders |= cards
            else:
                self.in_play.append(item)
        if text:
            said = f"In play, and untapped: {text}"
            said += "; the mana is of any colour" * bool(has_lands and mana)
            if game and (has_lands or game.ink):
                drop = "play a land" if has_lands else "ink a card"
                said += f". Each draw starts a turn, which may {drop}; with no draw, this one may"
            self.assumptions.append(Assumption("in_play", text, said))
        if request.in_play is None and prizes is None:
            return UnderWay()
        copies = sum(1 if item.copies is None else item.copies for item in self.in_play)
        # The turn matters only to cards that name one, and no game under way is on its first.
        turn = max(2, (mana or 0) + copies * has_lands)
        unseen = not self._goal.zones.keys().isdisjoint(("deck", "prizes"))
        hides = prizes is not None and (unseen or bool(card_list(request.on_bottom)))
        return UnderWay(turn, mana, copies, prizes or 0, commanders, hides)

    def _say_what_is_off(self) -> None:
        if off := [effect.name for effect in switched_off(self._cards, self.effects)]:
            text = (
                f"Not played: {counted(len(off), 'card')} that could draw, search or make mana "
                f"({listed(off)}). --effect all plays them, and --effect NAME one"
            )
            self.assumptions.append(Assumption("effects_off", tuple(off), text))

    def _say_what_is_left_out(self, binder: CastingBinder) -> None:
        own = sum(effect.cards for effect in self.effects if not effect.written)
        written = sum(effect.cards for effect in self.effects if effect.written)
        played = (-1 if self.every else own | binder.lands * bool(self.casting)) & ~written
        if names := left_out(self._index, played & self._index.blanks - 1):
            text = f"Text that might have mattered, and was not all understood: {', '.join(names)}"
            self.assumptions.append(Assumption("effects_left_out", tuple(names), text))
        for effect in self.effects if self._game and self._game.mana in ("turn", "lands") else ():
            parts = {part.name for way in effect.ways for part in way}
            if effect.written and parts.isdisjoint(_NO_COST_NEEDED) and not self.under_way:
                self._index.warnings += [
                    f"The effect of {card.name} is taken to be free, though the card "
                    f'costs {card.cost}. To pay for it, add "cost {card.cost}".'
                    for card in map(self._cards.card, members(effect.cards))
                    if card.cost
                ]

    def _say_how(self, binder: CastingBinder, casting: Casting) -> None:
        game, start = self._game, self.under_way
        kind = game.mana if game and binder.needs_mana else "none"
        self.assumptions.append(Assumption("mana", kind, self._mana_in_words(binder, casting)))
        if start and start.turn:
            when = "after each draw, which starts a new turn (with no draw, in this turn)"
        else:
            when = (
                "after each turn's draw" if game and not start else "in one turn, after the draws"
            )
        text = f"Effects are played {when}, or not, as best suits the goal"
        if game and game.one_a_turn and casting.effects:
            text += f"; one {game.one_a_turn.capitalize()} a turn"
            text += ", and none on the first player's first" * game.none_on_first_turn
        self.assumptions.append(Assumption("play", "best", text))
        if binder.needs_mana and binder.has_colours and binder.ignores_colours and kind == "lands":
            text = 'Colours are ignored, as no land\'s are known. Give them with --makes "Dual=WU"'
            self.assumptions.append(Assumption("colours", "ignored", text))
        if kind == "turn" and game and game.ink and not binder.ink:
            text = 'Ink is never short, as no card is known to be inkable. Use --tag "ink=A, B"'
            self.assumptions.append(Assumption("ink", "turn", text))
        warnings = self._index.warnings
        if game:
            warnings += rules_left_out(self._cards, casting, game, self._goal.is_played)
        if binder.has_colours and binder.unknown_lands and not binder.ignores_colours:
            names = self._cards.names(binder.unknown_lands)
            warnings.append(
                f"Taken to make any colour, as theirs are not known: {listed(names)}. "
                f'Say which with --makes "{names[0]}=WU".'
            )
        fetching = sum(
            playable.cards
            for playable in casting.playable
            if any(w.how == "land" and any(s.puts_in_play for s in w.steps) for w in playable.ways)
        )
        for tally, written in self._goal.tallies.items():
            if tally.zone == "hand" and tally.cards & fetching and written.fewest > 1:
                warnings.append(
                    f'"{written.place.text}" counts both a fetch land and the land that it finds. '
                    f'For lands on the table, ask "{written.place.text} in play".'
                )

    def _mana_in_words(self, binder: CastingBinder, casting: Casting) -> str:
        game = self._game
        if game is None or not binder.needs_mana:
            return "Effects cost nothing"
        if game.mana == "lands":
            return "Mana: one land a turn, each as its text says"
        if binder.ink:
            return (
                f"Ink: one inkable card a turn, of {self._index.size(binder.ink)} in the deck; "
                "a card that is inked no longer counts for the goal"
            )
        turn = self.under_way.turn if self.under_way else 1
        first = ", ".join(str(casting.mana_on(turn + later)) for later in range(3))
        text = f"Mana by turn: {first} and so on" + f", up to {game.max_mana}" * bool(game.max_mana)
        text += ", and the Coin once" * (game.coin and casting.second and not self.under_way)
        text += "; all of it may go on effects"
        return text + " (unconfirmed for this game)" * game.mana_unconfirmed


def _discards(step: Step) -> bool:
    goes_to = (getattr(step, "to", None), getattr(step, "rest", None))
    return "discard" in goes_to or isinstance(step, Mill | Surveil | DiscardAtRandom)


_NO_COST_NEEDED = ("cost", "its cost", "cycling", "when played", "starts in hand", "this")


def starts_in_hand(card: Card) -> bool:
    return "starts in hand" in (card.effect or "")
