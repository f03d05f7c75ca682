"""Binds a question about draws: its goal, its evidence and its rows, ready to be planned."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from fractions import Fraction
from functools import partial

from deckodds.commands.command import card_list, option_name
from deckodds.commands.shared.assumptions import about_rules
from deckodds.commands.shared.deck import Setting
from deckodds.commands.shared.draw_flags import DrawRequest
from deckodds.commands.shared.draw_rules import bind_sure_basic
from deckodds.commands.shared.land_drops import LandDrops
from deckodds.commands.shared.playing import Playing
from deckodds.core.budget import Effort
from deckodds.core.digits import counted
from deckodds.core.errors import InputError, LimitError
from deckodds.core.number import Number
from deckodds.core.result import Assumption, Result
from deckodds.draws.evaluate import Evaluator
from deckodds.game.bind import policies
from deckodds.game.bind.all_cards import AllCards
from deckodds.game.bind.goals import BoundGoal
from deckodds.game.bind.index import CardIndex
from deckodds.game.bind.picker import CardPicker
from deckodds.game.classes import Classes, split
from deckodds.game.goal import ROW, Observe, atoms
from deckodds.game.mulligan import Ask, Mulligan, rounds_of, rule_in_words
from deckodds.game.plan import Arrange, Plan
from deckodds.game.planner import Planner
from deckodds.game.rows import Clock, Rows, choose_rows, draw_rows
from deckodds.language.in_words import in_words
from deckodds.language.lists import parse_items
from deckodds.language.named import NamedGoals
from deckodds.language.numbers import parse_range
from deckodds.rules.game import Game

_PLACES = {"hand": "In hand", "gone": "Gone", "on_top": "On top", "on_bottom": "On the bottom"}


class DrawQuestion:
    """One deck's side of a question, with the assumptions that binding it has made.

    `goals` are a study's named goals, and `sets` names that the caller has made for its goal.
    """

    def __init__(
        self,
        request: DrawRequest,
        index: CardIndex,
        game: Game | None,
        goals: Mapping[str, str],
        sets: Mapping[str, int] | None = None,
    ) -> None:
        if request.goal is None:
            hint = f"name one of the study's: {', '.join(goals)}" if goals else 'as in "A and 2 B"'
            raise InputError("a GOAL is needed after the deck", hint)
        if not index.deck.size:
            raise InputError("the deck has no cards to draw", "give a card a count of 1 or more")
        self.index = index
        self.game = game
        self.cards = cards = AllCards(index)
        self._named = NamedGoals(goals, cards.is_name)
        tree = self._named.parse(request.goal)
        self.goal = BoundGoal(tree, index, sets, castable=True, cards=cards)
        self.given = None
        self._with_no_effects: list[Number | None] | None = None
        # In a game under way, the names of the cards in hand, then in play, then elsewhere.
        self.known: list[str] = []
        self._assumptions = [Assumption("goal", request.goal, f"Goal: {in_words(self.goal.tree)}")]
        self._goals = [self.goal]
        self._evidence: list[Observe] = []
        if request.given is not None:
            self.given = BoundGoal(
                self._named.parse(request.given, "--given"), index, castable=True
            )
            self._goals.append(self.given)
            self._evidence.append(Observe(((self.given.condition, Fraction(1)),)))
            self._say("given", request.given, f"Given: {in_words(self.given.tree)}")
        self._casts = [cast for goal in self._goals for cast in goal.casts.values()]
        self._deadlines = {t: at for goal in self._goals for t, at in goal.deadlines.items()}
        self._zones = {zone: at for goal in self._goals for zone, at in goal.zones.items()}
        self._unseen_zones = [zone for zone in self._zones if zone in ("deck", "prizes")]
        if "prizes" in self._zones and not (game and game.prizes):
            raise InputError(
                "there are no prize cards here",
                "add --game pokemon, or a game file with prizes",
                self._zones["prizes"],
            )
        mid_game = (*_PLACES, "draws", "in_play", "prizes_left")
        under_way = any(getattr(request, name) is not None for name in mid_game)
        self.playing = Playing(request, cards, game, self.goal, under_way)
        self.casting = self.playing.casting
        self._assumptions += self.playing.assumptions
        self._mulligans = not policies.is_none(request.mulligan)
        if not self._mulligans and (request.down_to is not None or request.put_back is not None):
            raise InputError(
                "--down-to and --put-back shape a mulligan, and none is taken",
                "add a policy, such as --mulligan best",
            )
        self.planner, self.rows = self._under_way(request) if under_way else self._fresh(request)
        self._drops = None
        if self._casts:
            self._drops = LandDrops(self.goal, self.given, self.planner, self.rows, game)
            self.planner = self._drops.at_last_row(self.planner)
            self._assumptions += self._drops.assumptions
            index.warnings += self._drops.warnings

    def evaluator(self, effort: Effort, beside: "DrawQuestion | None" = None) -> Evaluator:
        """Its simulated player gets the same shuffles as that of the question `beside` it."""
        return Evaluator(self.planner.classes, effort, self.places((beside or self).index))

    def places(self, beside: CardIndex) -> tuple[int | None, ...]:
        """The class at each place of that deck. Cards that differ take each other's places."""
        left = dict(zip(_keys(self.index), self.index.copies, strict=True))
        class_of = dict(zip(left, self.planner.classes.of_card, strict=False))
        places: list[int | None] = []
        for key, copies in zip(_keys(beside), beside.copies, strict=True):
            shared = min(copies, left.get(key, 0))
            places += [class_of.get(key)] * shared + [None] * (copies - shared)
            left[key] = left.get(key, 0) - shared
        new = (class_of[key] for key, copies in left.items() for _ in range(copies))
        return (*(next(new, None) if which is None else which for which in places), *new)

    def plans(self, planner: Planner | None = None) -> list[Plan]:
        if self._drops:
            return self._drops.plans(planner or self.planner)
        turns = self.rows.values if self.rows.axis == "turn" else None
        return (planner or self.planner).plans(self.goal.condition, self.rows.seen, turns)

    def chances(self, evaluator: Evaluator, planner: Planner | None = None) -> list[Number | None]:
        """The goal's chance in each row. Only the last is sure to have one."""
        plans = self.plans(planner)
        if self.given and plans[-1].open_choices == ["the scry"]:
            # The best scry would make the condition depend on the goal, so a rule takes its place.
            plans = [plan.by_rule() for plan in plans]
            evaluator.effort.warn("With --given, the scry keeps the goal's cards and no others.")
        if self.given and (chosen := plans[-1].open_choices):
            raise InputError(
                f"--given cannot be used where {' and '.join(chosen)} would be chosen to suit "
                "the goal: the condition would then depend on the goal",
                'use a fixed policy, such as "keep A", lands, or "keep if" with --put-back',
            )
        chances = evaluator.chances(plans)
        if (
            planner is None
            and self.playing.effects_are_optional
            and not self.playing.without_effects
        ):
            chances = evaluator.no_less_than(chances, self.plans(self.without_effects()))
        if chances[-1] is not None:
            return self._drops.marked(chances) if self._drops else chances
        if evaluator.effort.runs:
            raise LimitError(
                "no simulated game met the condition, which is too rare or cannot happen",
                "raise --simulate, or --budget for an exact answer",
            )
        raise InputError(
            f"the --given condition cannot happen {self.rows.when()}",
            "check it against the deck's copies and the cards seen",
            self.given.tree.place if self.given else None,
        )

    def answer(self, evaluator: Evaluator) -> list[Number | None]:
        """The chances, raised where the simulated player did clearly better with no effects."""
        chances = self.chances(evaluator)
        if not (any(evaluator.played) and self.playing.effects_are_optional):
            return chances
        return [
            replace(plain, bound="lower")
            if ours and plain and ours.bound == "lower" and ours.trials and _above(plain, ours)
            else ours
            for ours, plain in zip(chances, self.with_no_effects(evaluator), strict=True)
        ]

    def with_no_effects(self, evaluator: Evaluator) -> list[Number | None]:
        if self._with_no_effects is None:
            with evaluator.briefly():
                self._with_no_effects = self.chances(evaluator, self.without_effects())
        return self._with_no_effects

    @property
    def has_effects(self) -> bool:
        return bool(self.casting and self.casting.effects)

    def without_effects(self) -> Planner:
        return self.planner._replace(casting=self.playing.without_effects)

    def when(self) -> str:
        """When the goal is judged, which a deadline may put past the last row."""
        last = max(self.goal.deadlines, default=0)
        if not last or self.planner.clock.at_turn(last) <= self.rows.seen[-1]:
            return self.rows.when()
        if any(tally.turn == ROW for tally in self.goal.tallies):
            return f"{self.rows.when()}, with parts due by turn {last}"
        return f"by turn {last}"

    def assumptions(self) -> tuple[Assumption, ...]:
        return (self._assumptions[0], *self.index.matches.values(), *self._assumptions[1:])

    def finished(self, result: Result, setting: Setting, effort: Effort) -> Result:
        """The result with all that was assumed, and every warning met, on the way to it."""
        return replace(
            self._drops.finished(result) if self._drops else result,
            assumptions=(*setting.assumptions, *self.assumptions(), *result.assumptions),
            warnings=tuple(
                dict.fromkeys([*setting.warnings, *self.index.warnings, *effort.warnings])
            ),
        )

    def _say(self, key: str, value: str | int | bool, text: str) -> None:
        self._assumptions.append(Assumption(key, value, text))

    def _classes(self, *more: int) -> Classes:
        conditions = [goal.condition for goal in self._goals]
        conditions += [case for seen in self._evidence for case, _ in seen.cases]
        if len(self.goal.tallies) == 1:
            # Its whole distribution is shown, which may tell more cards apart than the goal.
            conditions += [tally.at_least(2, self.index) for tally in self.goal.tallies]
        sets = (atom.cards for condition in conditions for atom, _ in atoms(condition))
        more += tuple(cards for cast in self._casts for cards in cast.sets())
        outside = self.cards.outside if self.casting else ()
        return split(self.index.copies, [*sets, *more, *self.playing.sets], outside)

    def _fresh(self, request: DrawRequest) -> tuple[Planner, Rows]:
        game, size = self.game, self.index.deck.size
        clock = Clock(game, request.second, size, 0, size)
        if game:
            whole = game.mulligan == "forced" or (game.set_aside and self._unseen_zones)
            fewest = game.hand(request.second) if whole or self._mulligans or self.casting else 0
            clock = clock._replace(fewest=fewest, most=max(0, size - game.set_aside))
        for turn, place in self._deadlines.items():
            clock.at_turn(turn, place)
        rows = choose_rows(
            clock,
            None if request.turn is None else parse_range(request.turn, "--turn"),
            None if request.seen is None else parse_range(request.seen, "--seen"),
            self._deadlines,
        )
        self._say("seen", rows.seen[-1], _seen_in_words(clock, rows))
        if not game:
            if request.second or self._mulligans:
                what = "--second" if request.second else "a mulligan"
                raise InputError(f"{what} needs a game", "add --game NAME")
            return Planner(self._classes(), clock, tuple(self._evidence), None, self.casting), rows
        self._say("second", request.second, f"Going {'second' if request.second else 'first'}")
        start = None
        if self._mulligans:
            classes, start = self._mulligan(request, game)
        else:
            if game.mulligan == "forced":
                basic, how = bind_sure_basic(self.index, game, request.second)
                self._evidence.append(basic)
                self._assumptions.append(how)
            else:
                self._say("mulligan", "none", "No mulligan")
            classes = self._classes()
        self._assumptions += about_rules(game.notes, game.unconfirmed)
        return Planner(classes, clock, tuple(self._evidence), start, self.casting), rows

    def _mulligan(self, request: DrawRequest, game: Game) -> tuple[Classes, Mulligan]:
        assert request.mulligan is not None
        index = self.index
        rounds = rounds_of(game, request.second, index.deck.size, request.down_to)
        letters = "".join(cast.letters for cast in self._casts)
        lands = self._casts[0].base.going_order(letters) if self._casts else ()
        policy, sets, policy_text = policies.bind_policy(
            request.mulligan, index, rounds, self._named, lands
        )
        order = None if request.put_back is None else card_list(request.put_back)
        going = policies.put_back_sets(order, index, game)
        classes = self._classes(*sets, *filter(None, going))
        if isinstance(policy, Ask):
            names = [(self.cards.names(cards) or ["other"])[0] for cards in classes.cards]
            # Plans are keys, and not every callable can be hashed.
            policy = Ask(partial(policy.function), tuple(names))
        put_back = None if order is None else policies.put_back_order(going, classes)
        wanted_cards = self.goal.wanted() & 2 * index.blanks - 1
        start = Mulligan(rounds, policy, wanted_cards, put_back)
        if self.casting:
            lands_too = self.casting.lands * self.goal.is_played
            start = start._replace(wanted=wanted_cards | lands_too, starting=self.casting.starting)
        self._say("mulligan_rule", game.mulligan, f"Mulligan rule: {rule_in_words(rounds)}")
        wanted = request.mulligan if isinstance(request.mulligan, str) else "function"
        self._say("mulligan", wanted, f"Mulligan policy: {policy_text}")
        # With --given a rule makes the scry, and a warning says which.
        is_ruled = self.given and start.open_choices == ["the scry"]
        if not is_ruled and (how := policies.put_back_in_words(start, order)):
            self._say("put_back", order or "default", how)
        return classes, start

    def _under_way(self, request: DrawRequest) -> tuple[Planner, Rows]:
        if self._mulligans:
            raise InputError("a game under way is past its mulligan", "drop --mulligan")
        if request.turn is not None or request.seen is not None or self._deadlines:
            raise InputError(
                "a game under way is counted in further draws, not in turns or cards seen",
                "use --draws N, with no --turn, --seen or deadline",
                next(iter(self._deadlines.values()), None),
            )
        knows_prizes = self.casting and self.playing.under_way and self.playing.under_way.turn
        if self.game and self.game.set_aside and self._unseen_zones and not knows_prizes:
            raise InputError(
                "in a game under way it is not known how many cards still lie face down",
                "give --prizes-left, or ask about draws alone",
                self._zones[self._unseen_zones[0]],
            )
        classes, size = self._classes(), self.index.deck.size
        picker = CardPicker(self.index, classes)
        lists = []
        for name, heading in _PLACES.items():
            text = card_list(getattr(request, name))
            lists.append(picker.take(parse_items(text, option_name(name))))
            if text:
                self._say(name, text, f"{heading}: {text}")
        start = Arrange(*lists)
        start = start._replace(hand=start.hand + picker.take(self.playing.in_play))
        held, placed = len(lists[0]), sum(map(len, lists))
        self.known = [*picker.names[:held], *picker.names[placed:], *picker.names[held:placed]]
        left = size - len(start.hand) - len(start.gone)
        draws = None if request.draws is None else parse_range(request.draws, "--draws")
        rows = draw_rows(draws, left if draws else max(0, left - (request.prizes_left or 0)))
        unknown = left - len(start.top) - len(start.bottom)
        text = f"{counted(left, 'card')} left to draw, {unknown} of them in unknown order"
        if request.prizes_left is not None:
            text += f"; {request.prizes_left} of those lie face down, and cannot be drawn"
            if not 0 <= request.prizes_left <= min(unknown, left - rows.values[-1]):
                hint = "check --prizes-left, or ask for fewer --draws"
                raise InputError(f"{text}: too few are left for {rows.values[-1]} draws", hint)
        elif self.game and self.game.set_aside:
            text += f"; up to {self.game.set_aside} of those lie face down, and cannot be drawn"
            if rows.values[-1] > left - self.game.set_aside or start.bottom:
                self.index.warnings.append(
                    "Face-down cards are counted as part of the deck, so its end comes sooner."
                )
        self._say("cards_left", left, text)
        clock = Clock(None, False, size, 0, left)
        return Planner(classes, clock, tuple(self._evidence), start, self.casting), rows


def _above(ours: Number, theirs: Number) -> bool:
    """By more than the noise of either."""
    low = ours.value if ours.low is None else ours.low
    return ours.bound != "upper" and low > (theirs.high or theirs.value)


def _keys(index: CardIndex) -> list[tuple[str, int]]:
    """A key for each card, and last for the blanks. Two printings may share a name."""
    seen: Counter[str] = Counter()
    keys = []
    for name in [*(card.name for card in index.cards), ""]:
        seen[name] += 1
        keys.append((name, seen[name]))
    return keys


def _seen_in_words(clock: Clock, rows: Rows) -> str:
    seen = counted(rows.seen[-1], "card")
    if rows.axis != "turn":
        return f"{seen} seen"
    hand = clock.at_turn(0)
    return f"{seen} seen {rows.when()}: {hand} dealt and {rows.seen[-1] - hand} drawn"
