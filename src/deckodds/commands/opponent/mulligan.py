"""Binds what was seen of the opponent's mulligan to their game."""

from collections import defaultdict
from collections.abc import Mapping
from fractions import Fraction

from deckodds.commands.command import card_list, pairs
from deckodds.commands.opponent.request import OpponentRequest
from deckodds.commands.shared.draw_rules import bind_sure_basic
from deckodds.core.digits import counted, percent
from deckodds.core.errors import InputError, LimitError
from deckodds.core.result import Assumption
from deckodds.draws.opponent.story import ByPolicy, Deal, Opening, Swap
from deckodds.game.bind import policies
from deckodds.game.bind.goals import BoundGoal
from deckodds.game.bind.index import CardIndex
from deckodds.game.classes import split
from deckodds.game.goal import atoms
from deckodds.game.mulligan import Best, Mulligan, Round, rounds_of, rule_in_words
from deckodds.language.evidence import parse_keeps
from deckodds.language.named import NamedGoals
from deckodds.language.numbers import parse_rate
from deckodds.rules.game import Game

_LARGEST_HAND = 60


class SeenMulligan:
    """`sets` are the cards that it tells apart, and `label` names it as a piece of evidence."""

    def __init__(
        self,
        request: OpponentRequest,
        index: CardIndex,
        game: Game | None,
        goal: BoundGoal | None,
        named: NamedGoals,
    ) -> None:
        self._request, self._index, self._goal, self._named = request, index, goal, named
        self.game = game
        self.sets: list[int] = []
        self.assumptions: list[Assumption] = []
        self.label: str | None = None
        self.plain = self._plain()
        self.opening: Opening = self.plain
        self._rates: list[tuple[int, Fraction]] = []
        self._other = Fraction(1, 2)
        self._policy: ByPolicy | None = None
        tossed, taken = request.tossed, request.mulligans_taken
        if tossed is not None and taken is not None:
            raise InputError("--tossed and --mulligans-taken both count a mulligan", "give one")
        if tossed is None and taken is None:
            self._unseen()
            if not request.sweep:
                return
        rounds = self.rounds(request.second)
        assert game is not None
        self._assume("mulligan_rule", game.mulligan, f"Mulligan rule: {rule_in_words(rounds)}")
        self._check_count(rounds)
        if not policies.is_none(request.mulligan):
            self._bind_policy(rounds)
        elif taken is None:
            self._bind_rates()
        else:
            raise InputError(
                "what a mulligan shows depends on which hands they keep",
                'add their policy, as in --mulligan lands or --mulligan "keep if A or B"',
            )
        if tossed is not None:
            self.label, self.opening = f"Tossed {tossed}", self.tossing(tossed, request.second)
            self._assume("tossed", tossed, f"They swapped {tossed} of {rounds[0].deal} cards")
        elif taken is not None:
            assert self._policy is not None
            # Where a whole hand is swapped, its one mulligan is a toss of every card.
            number = 0 if rounds[0].refill else taken
            self.opening = self._policy._replace(
                taken=number, back=rounds[number].back[taken - number]
            )
            self.label = f"Took {counted(taken, 'mulligan')}" if taken else "Kept the first hand"
            self._assume("mulligans_taken", taken, f"They {self.label.lower()}")

    def rounds(self, second: bool) -> tuple[Round, ...]:
        game = self.game
        if game is None:
            raise InputError("a mulligan needs a game", "add --game NAME")
        if game.mulligan in ("none", "forced"):
            but = ""
            if game.mulligan == "forced":
                but = " but a forced redraw, which says nothing of the hand kept"
            raise InputError(
                f"{game.name} has no mulligan{but}",
                "leave out --tossed, --mulligans-taken and --sweep",
            )
        if game.hand(second) > _LARGEST_HAND:
            raise LimitError(f"a mulligan is read for hands of at most {_LARGEST_HAND} cards")
        return rounds_of(game, second, self._index.deck.size, self._request.down_to)

    def tossing(self, tossed: int, second: bool) -> Opening:
        """The opening of the same opponent, had they swapped so many cards from this seat."""
        rounds = self.rounds(second)
        if self._policy is None:
            return Swap(rounds[0], tossed, tuple(self._rates), self._other)
        return self._policy._replace(step=self._policy.step._replace(rounds=rounds), back=tossed)

    def impossible(self) -> InputError:
        assert self.label is not None
        how = "policy" if self._policy else "keep rates"
        return InputError(
            f"this cannot happen: {self.label}",
            f"with their {how}, no hand of this deck leads to that: check the {how}",
        )

    def _assume(self, key: str, value: str | int | None, text: str) -> None:
        self.assumptions.append(Assumption(key, value, text))

    def _plain(self) -> Deal:
        game, index = self.game, self._index
        if game is None or game.mulligan != "forced":
            return Deal()
        sure, assumption = bind_sure_basic(index, game, self._request.second)
        self.sets += [atom.cards for case, _ in sure.cases for atom, _ in atoms(case)]
        self.assumptions.append(assumption)
        return Deal(game.hand(self._request.second), sure)

    def _unseen(self) -> None:
        request = self._request
        if self.game and not self.plain.sure:
            self._assume("tossed", None, "No mulligan is assumed")
        rates = bool(request.keeps) or request.keeps_other is not None
        if not request.sweep and (rates or not policies.is_none(request.mulligan)):
            self._index.warnings.append(
                f"The {'keep rates are' if rates else 'mulligan policy is'} not used: say what "
                "they did, with --tossed K or --mulligans-taken N. Keeping every card counts as 0."
            )

    def _check_count(self, rounds: tuple[Round, ...]) -> None:
        assert self.game is not None
        first, tossed, taken = rounds[0], self._request.tossed, self._request.mulligans_taken
        if not first.by_card and (tossed is not None or self._request.sweep):
            raise InputError(
                f"single cards are not tossed in {self.game.name}, only whole hands",
                "use --mulligans-taken N with a --mulligan policy, and no --tossed or --sweep",
            )
        if first.by_card and taken is not None:
            raise InputError(
                f"single cards are swapped in {self.game.name}", "say how many with --tossed K"
            )
        if tossed is not None and tossed not in first.back:
            limit = f"only {first.back[-1]} may be swapped"
            if first.back[-1] == first.deal:
                limit = f"the opening hand has {first.deal}"
            hint = f"give --tossed 0 to {first.back[-1]}"
            if self.game.hand(True) >= tossed > self.game.hand(False) == first.back[-1]:
                hint += ", or --second if they go second"
            raise InputError(f"{tossed} cards cannot be tossed: {limit}", hint)
        most = 1 if first.refill else len(rounds) - 1
        if taken is not None and not 0 <= taken <= most:
            raise InputError(
                f"{taken} mulligans cannot be taken: at most {most} can",
                f"give --mulligans-taken 0 to {most}",
            )

    def _bind_rates(self) -> None:
        request, index, goal = self._request, self._index, self._goal
        if request.put_back is not None:
            raise InputError("no cards are put back in this game", "drop --put-back")
        if request.keeps_other is not None:
            self._other = parse_rate(request.keeps_other, "--keeps-other")
        given, keeps = [], request.keeps
        if isinstance(keeps, Mapping):
            keeps = [f"{card_list([name])}={rate}" for name, rate in keeps.items()]
        for kept in (kept for text in pairs(keeps) for kept in parse_keeps(text)):
            if index.is_other(kept.item.cards):
                hint = f"write --keeps-other {_rate(kept.rate)}"
                raise InputError("other cards have a flag of their own", hint, kept.item.place)
            given.append((index.find(kept.item.cards), kept.rate))
        self.sets += [cards for cards, _ in given]
        by_rate: dict[Fraction, int] = defaultdict(int)
        done = 0
        for cards, rate in reversed(given):
            by_rate[rate] |= cards & ~done
            done |= cards
        if usual := mentioned(goal) & ~done:
            assert goal is not None
            by_rate[Fraction(1)] |= usual
            self._assume(
                "keeps_goal", None, "They keep the goal's cards, unless --keeps says otherwise"
            )
            if unwanted := index.names(usual & ~goal.wanted()):
                index.warnings.append(
                    f"Taken to be always kept, though the goal does not want them: "
                    f"{', '.join(unwanted)}. If they are not, give a rate with --keeps."
                )
        self._rates = [(cards, rate) for rate, cards in sorted(by_rate.items())[::-1] if cards]
        each = [f"{', '.join(index.names(cards))} {_rate(rate)}" for cards, rate in self._rates]
        rest = "any other card" if each else "any card"
        text = "; ".join([*each, f"{rest} {_rate(self._other)}"])
        self._assume("keeps", text, f"How often they keep each opening card: {text}")

    def _bind_policy(self, rounds: tuple[Round, ...]) -> None:
        request, index, goal = self._request, self._index, self._goal
        assert request.mulligan is not None and self.game is not None
        if request.keeps or request.keeps_other is not None:
            raise InputError(
                "keep rates and a --mulligan policy both say what they keep",
                "give one of them; --mulligan none sets a study's policy aside",
            )
        policy, sets, in_words = policies.bind_policy(request.mulligan, index, rounds, self._named)
        if isinstance(policy, Best):
            raise InputError(
                "the best mulligan depends on the turn aimed at and leaves ties open, so it does "
                "not say which hands they kept",
                'give a fixed policy: lands, "keep A, B" or "keep if GOAL" '
                "(`deckodds mulligan` shows the best), or none",
            )
        order = None if request.put_back is None else card_list(request.put_back)
        going = policies.put_back_sets(order, index, self.game)
        of_goal = [atom.cards for atom, _ in atoms(goal.condition)] if goal else []
        classes = split(index.copies, [*of_goal, *sets, *filter(None, going)])
        self.sets += [*sets, *filter(None, going)]
        step = Mulligan(
            rounds,
            policy,
            goal.wanted() if goal else 0,
            policies.put_back_order(going, classes),
            scry_by_rule=True,
        )
        self._policy = ByPolicy(step, classes, 0, 0)
        self._assume("mulligan", request.mulligan, f"Their mulligan policy: {in_words}")
        if rounds[-1].scry:
            self._assume("put_back", "default", "The scry keeps only a card that the goal wants")
        elif how := policies.put_back_in_words(step, order):
            self._assume("put_back", order or "default", how)


def mentioned(goal: BoundGoal | None) -> int:
    """The goal's cards: all that it counts, for or against."""
    cards = 0
    for tally in goal.tallies if goal else ():
        cards |= tally.cards
    return cards


def _rate(rate: Fraction) -> str:
    return percent(rate).replace(".00%", "%")
