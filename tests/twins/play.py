"""Best play with physical cards: it tries every legal play, over every order of the deck.

The player chooses once for all the orders that look alike, and so never uses the hidden one.
"""

import re
from fractions import Fraction
from functools import cache
from itertools import combinations, permutations
from typing import NamedTuple

from twins import shuffled as deck
from twins.card_text import GENERIC, Names, Way, cost, every, steps, symbols, ways
from twins.mulligans import picks, without
from twins.table import Paying, Permanent, Seat, sources, tap

# The value of a play whose cost in cards may turn out not to be payable.
UNPAYABLE = None
FOR_EVER = 99
INK = Permanent("", Way(("makes {C}",)), new=False)
FROM_DISCARD = "exile this from discard"
CRYSTAL = ("-", "any")


class Rules(NamedTuple):
    """`mana` is "lands", "turn" (as many crystals, up to `cap`), "ink" or "none"."""

    mana: str = "lands"
    first_draw: int = 0
    cap: int = 99
    second: bool = False
    prizes: int = 0


class TooLong(Exception):
    pass


def best(values):
    return max((value for value in values if value is not UNPAYABLE), default=UNPAYABLE)


def mean(chances):
    chances = list(chances)
    if any(value is UNPAYABLE for _, value in chances):
        return UNPAYABLE
    return sum(chance * value for chance, value in chances)


class Game:
    """The tags `land`, `ink`, `supporter` and `commander` have their games' meanings.

    It gives up after as many positions as it has `patience` for.
    """

    def __init__(self, rules, texts, tags, goal, row, patience=10**6):
        self.rules, self.row, self.patience = rules, row, patience
        self.names = names = Names(tags, goal)
        texts = texts | {digit: f"cost {price}" for digit, price in names.imagined.items()}
        self.ways = {card: ways(text) for card, text in texts.items()}
        self.outside = tags.get("commander", "") + "".join(names.imagined)
        self.due = {row, *map(int, re.findall(r"by turn (\d)", goal))}
        if all("by turn" in count for count in re.split(" and | or ", goal)):
            self.due = set(map(int, re.findall(r"by turn (\d)", goal)))
        prices = re.findall(r"(?:cost|paying|cycling) (\S+)", " ".join(texts.values()))
        self.paying = Paying(names, set("".join(prices)) & set("WUBRGC"))
        self.choose, self.act = cache(self._choose), cache(self._act)
        self.plays = cache(lambda seat: set(self._plays(seat)))
        self.has_limits = "supporter" in tags or re.search("once|not with|first in", str(texts))

    def start(self, hand, decks):
        """The goal's chance with this hand kept, over these equally likely decks."""
        seat = Seat(aside=tuple((card, FOR_EVER) for card in sorted(self.outside))).plus(hand=hand)
        if self.rules.second and self.rules.mana == "turn":
            seat = seat.plus(treasures=("C",))
        return self.end_turn(seat, deck.evenly(decks, self.rules.prizes))

    def under_way(self, hand, in_play, decks, turn):
        """The same from a turn that has all its mana. If more are to come, this one is over."""
        seat = Seat(aside=tuple((card, FOR_EVER) for card in sorted(self.outside)), turn=turn)
        for card in in_play:
            seat = self.put_in_play(seat, None, card, False)[0]
            seat = seat.plus(cast=card * (not self.is_a(card, "land")))
        seat, worlds = (
            self.untapped(seat.plus(hand=hand), turn),
            deck.evenly(decks, self.rules.prizes),
        )
        return self.choose(seat, worlds) if turn == self.row else self.end_turn(seat, worlds)

    def end_turn(self, seat, worlds):
        if seat.turn in self.due:
            worlds = noted(worlds, seat.turn, tuple(seat.zones().items()))
        if seat.turn == max(self.due):
            return sum(chance for (_, _, past), chance in worlds if self.is_met(past))
        seat = self.untapped(seat, seat.turn + 1)
        draws = self.rules.first_draw if seat.turn == 1 else 1
        return self.act(seat, worlds, (f"draw {draws}",))

    def is_met(self, past):
        def zones_at(turn):
            return dict(dict(past)[self.row if turn is None else turn])

        return self.names.holds(self.names.goal, zones_at, "hand")

    def untapped(self, seat, turn):
        table = [
            p._replace(
                tapped=(),
                new=False,
                age=p.age + ("after" in str(p.way.later)),
                spent=tuple(n for n in p.spent if p.way.later[n][0].startswith("then")),
            )
            for p in seat.table
            if "until end of turn" not in p.way.parts
        ]
        crystals = 0
        if self.rules.mana == "turn":
            # The crystals that cards have given come out of the same cap.
            given = sum(len(symbols(s[0][0])) for p in table for s in sources(p.way))
            crystals = min(turn + given, self.rules.cap)
            table = [p._replace(tapped=tuple(range(len(sources(p.way))))) for p in table]
        return seat._replace(
            table=tuple(sorted(table)),
            pool=(CRYSTAL,) * crystals,
            aside=tuple((card, last) for card, last in seat.aside if last >= turn),
            history=frozenset(),
            turn=turn,
            drops=1,
        )

    def _choose(self, seat, worlds):
        self.patience -= 1
        if not self.patience:
            raise TooLong
        value = self.end_turn(seat, worlds)
        for after, todo in self.plays(seat):
            if value < 1:
                value = best([value, self.act(after, worlds, todo)])
        return value

    def _plays(self, seat):
        for card in set(seat.hand):
            less = seat.minus(hand=card)
            if self.rules.mana == "ink" and seat.drops and self.is_a(card, "ink"):
                yield less.plus(table=(INK,))._replace(drops=seat.drops - 1), ()
            for way in self.ways.get(card, ()):
                yield from self.playing(seat, less, card, way)
        for card, last in set(seat.aside):
            for way in self.ways.get(card, ()):
                if not every(way.parts, r"(discard|exile|shuffle) this"):
                    yield from self.playing(seat, seat.minus(aside=((card, last),)), card, way)
        for card in set(seat.discard):
            for parts, _ in self.ways.get(card, ()):
                if FROM_DISCARD in parts and (
                    after := self.allowed(seat, seat.minus(discard=card), card, parts)
                ):
                    yield from ((paid, steps(parts)) for paid in self.paid(after, cost(parts)))
        loses = any("sacrifice this" in parts for p in seat.table for parts in p.way.later)
        for ready in self.paying.tappings(seat) if loses else [seat]:
            for permanent in set(ready.table):
                for number, parts in enumerate(permanent.way.later):
                    if ready == seat or "sacrifice this" in parts:
                        yield from self.using(ready, permanent, number, parts)

    def playing(self, before, seat, card, way):
        parts, todo = way.parts, steps(way.parts)
        if parts in (("starts in hand",), ("mulligan redraw",)) or FROM_DISCARD in parts:
            return
        if not (seat := self.allowed(before, seat, card, parts, is_played=True)):
            return
        for (to,) in every(parts, r"(discard|exile|shuffle) this"):
            for paid in self.paid(seat, cost(parts)):
                after = paid.plus(discard=card * (to == "discard"))
                after = after.plus(
                    table=(Permanent("", way),) * (to == "exile" and bool(way.later))
                )
                yield after, todo + (("shuffle in", card),) * (to == "shuffle")
            return
        seat = seat.plus(played=card * (card not in self.outside))
        if "when played" in parts:
            if seat.drops:
                for paid in self.paid(seat._replace(drops=seat.drops - 1), cost(parts)):
                    after = self.entered(paid, card, way, before=before)
                    played = self.triggers(seat, card, "whenever (.+) is played")
                    yield after, todo + played + self.triggers(seat, card, "whenever (.+) enters")
            return
        price = sorted(cost(parts), key=len)
        for permanent in seat.table:
            for less, among in every(permanent.way.parts, r"discount (\d) (.+)"):
                for _ in range(int(less) * self.is_a(card, among)):
                    price = price[:-1] if price and price[-1] == GENERIC else price
        todo = self.triggers(seat, card, "whenever cast (.+?)") + todo
        stays = "sacrifice this" not in parts
        todo += self.triggers(seat, card, "whenever (.+) enters") * stays
        for ready in self.evolved(seat.plus(cast=card), parts):
            for paid in self.paid(ready, tuple(price), card):
                yield self.entered(paid, card, way, before=before) if stays else paid, todo

    def evolved(self, seat, parts):
        for (among,) in every(parts, r"evolves from (.+)"):
            return [
                ready.minus(table=(old,))
                for ready in self.paying.tappings(seat)
                for old in set(ready.table)
                if not old.new and self.is_a(old.card, among)
            ]
        return [seat]

    def using(self, seat, permanent, number, parts):
        if parts[0].startswith("whenever") or number in permanent.spent:
            return
        if parts[0].endswith("from next turn") and permanent.new:
            return
        if any(permanent.age < int(n) for (n,) in every(parts[:1], r".* after (\d) turns?")):
            return
        if "tap this" in parts and 0 in permanent.tapped:
            return
        if after := self.allowed(seat, seat, permanent.card, parts):
            used = permanent._replace(spent=tuple(sorted((*permanent.spent, number))))
            used = tap(used, 0) if "tap this" in parts else used
            after = after.swap(permanent, used)
            after = after.minus(table=(used,)) if "sacrifice this" in parts else after
            yield from ((paid, steps(parts)) for paid in self.paid(after, cost(parts)))

    def paid(self, seat, price, spell=""):
        return [seat] if self.rules.mana == "none" else self.paying.paid(seat, price, spell)

    def allowed(self, before, seat, card, parts, is_played=False):
        """The seat with this play noted, or None if something besides its cost forbids it."""
        once = {group or card for (group,) in every(parts, r"once per turn(?: as (\w+))?")}
        once |= {"supporter"} if is_played and self.is_a(card, "supporter") else set()
        groups = {card, *once, *(tag for tag in self.names.tags if self.is_a(card, tag))}
        groups -= set() if "when played" in parts else {"land"}
        groups |= {"draw"} if every(parts, r"draw .*") else set()
        shuns = {group for (group,) in every(parts, r"not with (\w+)")}
        waits = "supporter" in once and "even on the first turn" not in parts
        forbidden = [
            any(once & o or shuns & g or groups & s for o, g, s in seat.history),
            "first in turn" in parts and any("land" not in g for _, g, _ in seat.history),
            waits and seat.turn == 1 and not self.rules.second,
            *(seat.turn < int(turn) for (turn,) in every(parts, r"from turn (\d)")),
            *(seat.turn > int(turn) for (turn,) in every(parts, r"until turn (\d)")),
            *(not self.holds(when, before, "hand") for (when,) in every(parts, r"if (.+)")),
        ]
        if any(forbidden):
            return None
        noted = {tuple(map(frozenset, (once, groups, shuns)))} if self.has_limits else set()
        return seat._replace(history=seat.history | noted)

    def entered(self, seat, card, way, tapped=False, before=None):
        """Whether it enters tapped is judged just `before` it leaves the hand."""
        parts, before = way.parts, before or seat
        tapped = any(
            [
                tapped,
                "tapped" in parts,
                *(not self.holds(when, before) for (when,) in every(parts, r"tapped unless (.+)")),
                *(self.holds(when, before) for (when,) in every(parts, r"tapped if (.+)")),
                *(seat.turn >= int(turn) for (turn,) in every(parts, r"tapped from turn (\d)")),
            ]
        )
        slow = [n for n, options in enumerate(sources(way)) if any(o[-1] for o in options)]
        only_fetches = "when played" in parts and every(parts, "fetch .*") and not sources(way)
        new = Permanent("" if only_fetches else card, way, (0, 1, 2) if tapped else tuple(slow))
        return seat.plus(table=(new,))

    def triggers(self, seat, card, pattern):
        return tuple(
            ("may", permanent.card, parts)
            for permanent in seat.table
            for parts in permanent.way.later
            for (among,) in every(parts[:1], pattern + r"(?: cost \S+)?")
            if self.is_a(card, among)
        )

    def is_a(self, card, wanted):
        known = wanted in self.names.tags or wanted not in ("ink", "supporter")
        return known and bool(self.names.having(card, wanted))

    def holds(self, when, seat, plain="play"):
        return self.names.holds(when, lambda _: seat.zones(), plain)

    def _act(self, seat, worlds, todo):
        """The goal's chance once these steps are done."""
        if not todo:
            return self.choose(seat, worlds)

        def worth(seat, worlds, more=()):
            return self.act(seat, worlds, more + todo[1:])

        return mean(
            (chance, best(worth(*option) for option in options))
            for chance, options in self.step(seat, worlds, todo[0])
        )

    def step(self, seat, worlds, step):
        """For each thing that luck may show, its chance and the player's options."""
        if isinstance(step, tuple):
            return [(1, self.follow_up(seat, worlds, step))]
        for pattern, how in STEPS:
            if fit := re.fullmatch(pattern, step):
                found = how(self, seat, worlds, *fit.groups())
                return found if how in WITH_LUCK else [(1, found)]
        raise ValueError(step)

    def follow_up(self, seat, worlds, step):
        match step:
            case ("shuffle in", card):
                yield seat, deck.shuffled(worlds, card)
            case ("may", card, parts):
                yield seat, worlds
                if after := self.allowed(seat, seat, card, parts):
                    yield from ((s, worlds, steps(parts)) for s in self.paid(after, cost(parts)))

    def times(self, seat, number, each):
        return int(number) * (len(self.names.having(seat.in_play, each)) if each else 1)

    def put_in_play(self, seat, worlds, cards, tapped):
        """They enter together. Only a land does what it would if it were played."""
        before, todo = seat, ()
        for card in cards:
            staying = (w for w in self.ways.get(card, ()) if not every(w.parts, r"\w+ this"))
            way = min(staying, key=lambda w: "when played" not in w.parts, default=Way(()))
            todo += steps(way.parts) * ("when played" in way.parts)
            todo += self.triggers(before, card, "whenever (.+) enters")
            seat = self.entered(seat.plus(played=card), card, way, tapped, before)
        return seat, worlds, todo

    # Steps that show cards.

    def draw(self, seat, worlds, number, each=None):
        sights = deck.top(worlds, self.times(seat, number, each))
        return [(p, [(seat.plus(hand=seen), rest)]) for p, seen, rest in sights]

    def draw_to(self, seat, worlds, number):
        return self.draw(seat, worlds, max(0, int(number) - len(seat.hand)))

    def draw_prizes(self, seat, worlds):
        return self.draw(seat, worlds, self.rules.prizes)

    def draw_from(self, seat, worlds, number, among):
        more = (f"draw {int(number) - 1} {among}",) if int(number or 1) > 1 else ()
        sights = deck.one_of(worlds, self.names.having(EVERY_CARD, among))
        return [(p, [(seat.plus(hand=card), rest, more)]) for p, (card, _), rest in sights]

    def dig(self, seat, worlds, among):
        return [
            (p, [(seat.plus(hand=card), deck.put(rest, under=passed))])
            for p, (passed, card), rest in deck.down_to(
                worlds, self.names.having(EVERY_CARD, among)
            )
        ]

    def mill(self, seat, worlds, number):
        sights = deck.top(worlds, int(number))
        return [(p, [(seat.plus(discard=seen), rest)]) for p, seen, rest in sights]

    def exile_to_play(self, seat, worlds, number, longer):
        return [
            (p, [(seat.plus(aside=tuple((card, seat.turn + bool(longer)) for card in seen)), rest)])
            for p, seen, rest in deck.top(worlds, int(number))
        ]

    def arrange(self, seat, worlds, verb, number):
        def options(seen, rest):
            sizes = [len(seen)] if verb == "reorder" else range(len(seen) + 1)
            for kept in {"".join(top) for size in sizes for top in permutations(seen, size)}:
                low = without(seen, kept)
                if verb == "surveil":
                    yield seat.plus(discard=low), deck.put(rest, kept)
                else:
                    yield seat, deck.put(rest, kept, low)

        return [(p, options(seen, rest)) for p, seen, rest in deck.top(worlds, int(number))]

    def look(self, seat, worlds, number, take, among, to):
        def options(seen, rest):
            for taken in picks(self.names.having(seen, among), range(int(take) + 1)):
                yield from self.sent(seat.plus(hand=taken), rest, without(seen, taken), to)

        return [(p, options(seen, rest)) for p, seen, rest in deck.top(worlds, int(number))]

    def search(self, seat, worlds, verb, number, among, to, tapped, unless):
        def options(seen, empty):
            for taken in picks(self.names.having(seen, among), range(int(number or 1) + 1)):
                rest = deck.shuffled(empty, without(seen, taken))
                if verb == "search":
                    yield from self.sent(seat, rest, taken, to or "hand")
                else:
                    slow = tapped and not (unless and self.holds(unless, seat))
                    yield self.put_in_play(seat, rest, taken, slow)

        return [(p, options(seen, empty)) for p, seen, empty in deck.top(worlds, FOR_EVER)]

    def at_random(self, seat, worlds, number):
        lots = list(map("".join, combinations(seat.hand, min(int(number), len(seat.hand)))))
        chance = Fraction(1, len(lots))
        return [(chance, [(seat.minus(hand=lot).plus(discard=lot), worlds)]) for lot in lots]

    # Steps that leave only a choice, or none.

    def sent(self, seat, worlds, cards, to):
        match to:
            case "hand" | "discard":
                return [(seat.plus(**{to: cards}), worlds)]
            case "exile":
                return [(seat, worlds)]
            case "bottom":
                return [(seat, deck.put(worlds, under=cards))]
            case "shuffle":
                return [(seat, deck.shuffled(worlds, cards))]
        return [(seat, deck.put(worlds, order)) for order in deck.shuffles(cards)]

    def exile(self, seat, worlds, number):
        return [(seat, deck.unseen(worlds, int(number)))]

    def shuffle(self, seat, worlds, may):
        return [(seat, deck.shuffled(worlds)), *[(seat, worlds)] * bool(may)]

    def whole_hand(self, seat, worlds, to):
        return self.sent(seat._replace(hand=""), worlds, seat.hand, to)

    def from_hand(self, seat, worlds, to, number, among=None):
        for cards in picks(self.names.having(seat.hand, among), [int(number)]):
            yield from self.sent(seat.minus(hand=cards), worlds, cards, to)

    def put_from_hand(self, seat, worlds, number, among, tapped):
        for cards in picks(self.names.having(seat.hand, among), range(int(number) + 1)):
            yield self.put_in_play(seat.minus(hand=cards), worlds, cards, tapped)

    def recover(self, seat, worlds, number, among):
        for cards in picks(self.names.having(seat.discard, among), range(int(number) + 1)):
            yield seat.minus(discard=cards).plus(hand=cards), worlds

    def from_discard(self, seat, worlds, number, among):
        for cards in picks(self.names.having(seat.discard, among), [int(number)]):
            yield seat.minus(discard=cards), worlds

    def imprint(self, seat, worlds, among):
        yield seat, worlds
        for card in set(self.names.having(seat.hand, among)):
            colours = "/".join(
                c for c in "WUBRG" if c in self.names.tags.get(f"colours {card}", "")
            )
            mox = (Permanent("", Way((f"makes {{{colours}}}",))),) * bool(colours)
            yield seat.minus(hand=card).plus(table=mox), worlds

    def add(self, seat, worlds, mana, each, only):
        made = self.paying.made(seat, symbols(mana), each, only)
        return [(seat.plus(pool=units), worlds) for units in made]

    def treasure(self, seat, worlds, number, each):
        return [(seat.plus(treasures=("WUBRG",) * self.times(seat, number, each)), worlds)]

    def extra_land(self, seat, worlds):
        return [(seat._replace(drops=seat.drops + 1), worlds)]

    def leave(self, seat, worlds, verb, number, among):
        """Each may be tapped for mana first."""
        for ready in self.paying.tappings(seat):
            those = [p for p in ready.table if self.is_a(p.card, among)]
            for gone in set(combinations(those, int(number))):
                cards = "".join(p.card for p in gone) * (verb == "return")
                yield ready.minus(table=gone, played=cards).plus(hand=cards), worlds


@cache
def noted(worlds, turn, zones):
    return frozenset(
        ((cards, prizes, (*past, (turn, (*zones, ("deck", cards), ("prizes", prizes))))), chance)
        for (cards, prizes, past), chance in worlds
    )


EVERY_CARD = "ABCDEFGHIJKLMNOPQRSTUVWXYZ."
EACH = r"(?: for each (\w+))?"
STEPS = [
    (rf"draw (\d){EACH}", Game.draw),
    (r"draw to (\d)", Game.draw_to),
    (r"draw prizes", Game.draw_prizes),
    (r"draw (?:(\d) )?(.+)", Game.draw_from),
    (r"dig until (.+)", Game.dig),
    (r"mill (\d)", Game.mill),
    (r"exile (\d) to play( until next turn)?", Game.exile_to_play),
    (r"(scry|surveil|reorder) (\d)", Game.arrange),
    (r"look (\d), take (\d)(?: (.+))?, (\w+) rest", Game.look),
    (r"(search|fetch) (?:(\d) )?(.+?)(?: to (\w+))?( tapped)?(?: unless (.+))?", Game.search),
    (r"discard (\d) at random", Game.at_random),
    (r"exile (\d)", Game.exile),
    (r"(may )?shuffle", Game.shuffle),
    (r"(\w+) hand", Game.whole_hand),
    (r"exile (\d) (.+) from discard", Game.from_discard),
    (r"(discard|bottom|exile) (\d)(?: (?!from)(.+?))?(?: from hand)?", Game.from_hand),
    (r"put (back) (\d)", Game.from_hand),
    (r"put (\d) (.+) from hand( tapped)?", Game.put_from_hand),
    (r"recover (\d) (.+)", Game.recover),
    (r"imprint (.+)", Game.imprint),
    (rf"add ((?:\d )?any|\S+){EACH}(?: only for (\w+))?", Game.add),
    (rf"treasure (\d){EACH}", Game.treasure),
    (r"extra land", Game.extra_land),
    (r"(sacrifice|return) (\d) (.+)", Game.leave),
]
WITH_LUCK = {how for _, how in STEPS[:11]}
