"""Every part of the effect language, and every goal and mana rule, against the twin of play."""

import os
import random
import re
from collections import Counter
from contextlib import suppress
from fractions import Fraction
from functools import cache
from itertools import combinations

import pytest

import deckodds
from deckodds.language.effects import GRAMMAR
from twins.mulligans import mean, picks, without
from twins.play import Rules, TooLong
from twins.questions import Question, random_question
from twins.shuffled import shuffles

FREE, CRYSTALS, INK = Rules("none"), Rules("turn"), Rules("ink")
SECOND, CAPPED = Rules("none", second=True), Rules("turn", cap=2)
SUPPORTERS, INKABLE = {"supporter": "XY"}, {"ink": "AB"}
# The deck, the goal, the turn, the effects, and the rules and tags if they are not Magic's.
# Each text is asked with what stands in [one|other], which must change the chance.
CASES = [
    # Off the top.
    ("AX.....", "A", 1, "X: draw [2|1]", FREE),
    ("AXB....", "A", 1, "X: draw [to 4|1] / B: cost 0", FREE),
    ("AX......", "A", 1, "X: draw [prizes|1]", Rules("none", prizes=2)),
    ("AXFFF..", "A", 2, "X: cost 1, draw 1[ for each land|]"),
    ("ABX....", "A", 1, "X: [draw|search] A + B", FREE),
    ("ABBX...", "A", 1, "X: draw [2|1] A + B", FREE),
    ("ABCX...", "A and B", 1, "X: [dig until|draw] A + C, draw 1", FREE),
    ("AX.....", "A in discard", 1, "X: [mill|exile] 2", FREE),
    ("AX.....", "A", 1, "X: [exile 2, |]search A", FREE),
    ("AX.....", "A", 2, "X: [scry|reorder] 2", FREE),
    ("AX.....", "A", 2, "X: reorder [3|2]", FREE),
    ("AX.....", "A", 2, "X: reorder 2[, may shuffle|]", FREE),
    ("AXY....", "A", 2, "X: reorder 2 / Y: [shuffle|reorder 1]", FREE),
    ("ABX....", "A in discard and B", 2, "X: [surveil|mill] 2", FREE),
    ("AXFF...", "cast A", 2, "X: cost 1, exile 2 to play[ until next turn|] / A: cost 2"),
    ("AXFF...", "A", 2, "X: cost 1, [exile 2 to play|mill 2] / A: cost 1"),
    ("ABX....", "A and B", 1, "X: look 3, take [2|1], exile rest", FREE),
    ("ABX.....", "A and B", 2, "X: until turn 1, look 3, take 1, [top|bottom] rest", FREE),
    ("ABX.....", "A and B", 2, "X: until turn 1, look 4, take 1, [shuffle|bottom] rest", FREE),
    ("ABX....", "A in discard", 1, "X: look 2, take 1 B, [discard|exile] rest", FREE),
    # Searches.
    ("ABX....", "A and B", 1, "X: search [2|1] A + B", FREE),
    ("AX.....", "A", 1, "X: search A[ to top|]", FREE),
    ("AX.....", "A", 2, "X: [search A to top|shuffle]", FREE),
    ("AX.....", "A in discard", 1, "X: search A[ to discard|]", FREE),
    ("XFFI...", "cast {G}{U}", 2, "X: cost {G}, [fetch|search] 2 I"),
    ("XFFF...", "3 land in play", 2, "X: cost 1, fetch [2|1] land tapped"),
    ("XFFI...", "cast {U}", 1, "X: cost {G}, fetch I[ tapped|]"),
    ("XFFI...", "cast {G}{U}", 2, "X: from turn 2, cost 1, fetch I tapped[ unless 2 land|]"),
    # The hand.
    ("ABX....", "A and B", 1, "X: draw 3, discard 2[ at random|]", FREE),
    ("ABX....", "A", 1, "X: discard 1[ B|], draw 2", FREE),
    ("ABX....", "A", 1, "X: [if B in hand, |]draw 2, discard 1", FREE),
    ("ABX....", "A", 1, "X: draw 2, discard 1[ B|]", FREE),
    ("ABX....", "A", 1, "X: search A, discard 1[ B|]", FREE),
    ("ABX....", "cast X", 1, "X: discard 1[ B|], draw 1", FREE),
    ("AXF....", "A", 1, "X: search A[, sacrifice 1 land|]"),
    ("ABX....", "A and B", 2, "X: until turn 1, draw 2, [put back|bottom] 1", FREE),
    ("ABX....", "A in discard", 1, "X: [exile 1 from hand|discard 1], draw 1", FREE),
    ("ABX....", "A and B", 1, "X: [discard hand, |]draw 3", FREE),
    ("ABX....", "A and B", 1, "X: [shuffle|bottom] hand, draw 3", FREE),
    ("ABX....", "A and B", 1, "X: [bottom|discard] hand, draw 5", FREE),
    ("ABX....", "A", 1, "X: mill 3[, recover 1 A|]", FREE),
    ("AX.....", "X in discard", 1, "X: [discard|exile] this, draw 1", FREE),
    ("AX.....", "A and X", 1, "X: once per turn, [shuffle this, |]draw 1", FREE),
    ("ABXX...", "A", 1, "X: mill 1, [exile 1 B from discard, |]draw 1", FREE),
    ("ABBX...", "A", 1, "X: discard 2, exile [2|1] B from discard, draw 1", FREE),
    ("AXY....", "A", 1, "X: [exile this from discard, |]search A / Y: discard 1, draw 1", FREE),
    ("AXY.....", "A", 1, "X: exile this from discard, draw [2|1] / Y: mill 2", FREE),
    ("AXFF...", "A", 2, "X: cycling [1|2]"),
    # Lands and mana.
    ("XFFF...", "3 land in play", 2, "X: cost 1, [extra land|shuffle]"),
    ("XFFF...", "cast {2}", 1, "X: put 1 land from hand[ tapped|]"),
    ("XFFI...", "3 land in play", 2, "X: cost 1, [sacrifice 1 land, |]fetch 2 land"),
    ("XFF....", "cast {2}", 1, "X: [return|sacrifice] 1 land, extra land"),
    ("XFF....", "cast {3}", 2, "X: cost {G}, [add|treasure 1, add] {G}{G}"),
    ("XFF....", "cast {U}{U}", 1, "X: cost {G}, add [2 any|{G/U}{G}]"),
    ("XFFF...", "cast {3}", 2, "X: cost 1, add {G}[ for each land|]"),
    ("AXFF...", "cast {2}", 1, "X: add {G}[ only for A|]"),
    ("XFFF...", "cast {4}", 2, "X: treasure 1[ for each land|]"),
    ("XFF....", "cast {2}", 1, "X: cost 1, makes {C}[ from next turn|], makes {G}"),
    ("XFF....", "cast {2}", 1, "X: cost 1, makes {C}{C}[ from next turn|]"),
    ("XFF....", "cast {2}", 1, "X: [tapped, |]makes any"),
    ("XFF....", "cast {G}{G}{U}", 2, "X: makes {G}{U}[ paying 1|]"),
    ("XFI....", "cast {U}{U}", 1, "X: makes {C}, or makes {U}{U} paying [{G/U}|{U}]"),
    ("XFF....", "cast {4}", 2, "X: makes {C}[ for each land|]"),
    ("AXFF...", "cast A", 1, "X: makes {G} only for [A|X] / A: cost 2"),
    ("LIF....", "cast {3}", 2, "L: when played, makes {C}, or makes {C}{C} if [I|2 I] in play"),
    ("AXFF...", "cast A", 2, "X: cost 1, discount [2|1] A / A: cost {3}{G}"),
    ("XFF....", "cast {U}", 1, "X: land also make [any|{G}]"),
    ("XFF....", "cast {2}", 1, "X: [F|X] make extra {G}"),
    ("XFFF...", "cast {4}", 2, "X: cost {G}, F make extra {G}[, until end of turn|]"),
    ("XFFF...", "cast {4}", 3, "X: cost {G}, [F|X] make extra {G}, until end of turn"),
    ("LFF....", "cast {U}{U}", 2, "L: when played, makes {C}, [land|L] also make {U}"),
    ("LFI....", "cast {G}{U}", 2, "L: when played, fetch land[ tapped|]"),
    ("LFF....", "cast {1}", 1, "L: when played, tapped [unless|if] F, makes {G}"),
    ("LLF....", "cast {2}", 2, "L: when played, tapped from turn [2|3], makes {G}"),
    ("LFI....", "cast {G}{U}", 2, "L: when played, makes {G}[; when played, makes {U}|]"),
    ("DFI....", "cast {G} by turn 1 and cast [{U}|{U}{U}]", 2, ""),
    # Later abilities.
    ("AXFF...", "A", 2, "X: cost 1, [then cost 2, |then cost 3, ]search A"),
    ("AX.....", "A", 1, "X: then cost 0[ from next turn|], draw 1", FREE),
    ("AXFF...", "A", 2, "X: [each turn|then] cost 1, draw 1"),
    ("ALF....", "A and cast {1}", 1, "L: when played, makes {C}, then cost 0, [tap this, |]draw 1"),
    ("AXF....", "A and X in play", 1, "X: then cost 1, [sacrifice this, |]draw 1"),
    ("AXYY...", "A", 1, "X: whenever cast [Y|X], draw 1 / Y: cost 0", FREE),
    ("AXFF...", "A", 2, "X: whenever land enters[ cost 2|], draw 1"),
    ("AXLF...", "A", 2, "X: whenever land [is played|enters], draw 1 / L: when played, fetch F"),
    ("AX......", "A", 3, "X: then cost 0 after [2|1] turns, draw 1", FREE),
    ("AX......", "A", 3, "X: each turn after [1|2] turns, draw 1", FREE),
    ("AX.....", "A and no X in play", 2, "X: [exile this, |]each turn, draw 1; cost 0", FREE),
    # Conditions.
    ("AXX....", "A", 1, "X: [once per turn, |]draw 1", FREE),
    ("AXY....", "A", 1, "X: once per turn as p, draw 1 / Y: once per turn[ as p|], draw 2", FREE),
    ("AXY....", "A", 1, "X: [not with Y, |]draw 1 / Y: draw 2", FREE),
    ("AXY....", "A", 1, "X: [not with draw, |]look 2, take 1, bottom rest / Y: draw 1", FREE),
    ("AXY....", "A", 1, "X: [first in turn, |]draw 1 / Y: draw 1", FREE),
    ("AX.....", "A", 1, "X: [from turn 2, |]draw 1", FREE),
    ("AX.....", "A", 2, "X: [until turn 1, |]draw 1", FREE),
    ("ABX....", "A", 1, "X: if [no |]B in hand, draw 2 / B: cost 0", FREE),
    ("ABBX...", "A and B", 1, "X: if 2 [different |](A + B) in hand, draw 2", FREE),
    ("ABX....", "X in play", 2, "X: [evolves from B, |]cost 0 / B: cost 0", FREE),
    ("AX.....", "A", 1, "X: [starts in hand|shuffle]", FREE),
    ("AXFF...", "A", 2, "X: cost 1, draw 1[; cost 2, search A|]"),
    # Goals.
    ("AXFF...", "[cast |]A", 2, "A: cost {1}{G}"),
    ("AXFF...", "cast [2|1] (A + X)", 2, "A: cost 1 / X: cost 1"),
    ("XFFI...", "cast commander", 2, "K: cost [{G}{U}|2]"),
    ("FFI....", "cast {1}[ and cast {1}|]", 1, ""),
    ("XFF....", "X[ in hand|] and 2 land", 1, "X: cost 1, search F"),
    ("LFF....", "2 land[ in play|]", 1, "L: when played, fetch F"),
    ("AXFF...", "cast A[ by turn 1|] and 2 land in play", 2, "A: cost 1"),
    # Other games' mana.
    ("AXX....", "cast A", 2, "X: cost 1, makes {C} from next turn / A: cost [3|4]", CRYSTALS),
    ("AXX....", "cast A", 2, "X: cost 1, makes {C} from next turn / A: cost [3|2]", CAPPED),
    ("AX.....", "cast A", 2, "X: add {C} / A: cost [4|3]", Rules("turn", second=True)),
    ("AAB....", "cast A", 2, "A: cost [2|1]", INK, INKABLE),
    ("ABXX...", "A", 2, "X: cost [2|1], draw 2", INK, INKABLE),
    ("AXY....", "A", 1, "X: [even on the first turn, |]draw 2", FREE, SUPPORTERS),
    ("AXY....", "A", 1, "X: draw 1 / Y: draw [1|2]", SECOND, SUPPORTERS),
]  # fmt: skip
GAMES = 1000
SEEDS = int(os.environ.get("DECKODDS_SEEDS", 4))
PATIENCE = 1200
# Here best play turns on an order of plays that the simulated player does not always find.
HARD = ("tapped[ unless", "whenever cast")


def question(case, which=1):
    cards, goal, turn, effects, rules, tags = (*case, *(Rules(), {})[len(case) - 4 :])
    goal, effects = (re.sub(r"\[(.*?)\|(.*?)\]", rf"\{which}", text) for text in (goal, effects))
    effects = dict(text.split(": ") for text in effects.split(" / ") if text)
    tags = {tag: "".join(c for c in names if c in cards) for tag, names in tags.items()}
    return Question(cards, goal, effects, turn, rules, tuple(tags.items()))


def exact(asked, folder):
    return deckodds.odds(**asked.arguments(folder), exact=True).answer.exact


@pytest.mark.parametrize("case", CASES, ids=lambda case: f"{case[1]}: {case[3]}")
def test_each_part(case, tmp_path):
    one, other = question(case, 1), question(case, 2)
    assert exact(one, tmp_path) == one.by_twin() != other.by_twin() == exact(other, tmp_path)


@pytest.mark.parametrize("case", CASES, ids=lambda case: f"{case[1]}: {case[3]}")
def test_the_simulated_player_is_neither_better_nor_worse(case, tmp_path):
    asked = question(case)
    played = deckodds.odds(**asked.arguments(tmp_path), simulate=GAMES, seed=1).answer
    best, noise = exact(asked, tmp_path), played.high - played.low
    allowed = best / 3 if any(words in case[3] for words in HARD) else 0
    assert best - allowed - noise <= played.value <= best + noise


def test_every_line_of_the_grammar_has_a_case():
    texts = [text for case in CASES for n in (1, 2) for text in question(case, n).effects.values()]
    parts = {part for text in texts for part in re.split("[,;] ", text)}
    used = {next(line for line in GRAMMAR if re.fullmatch(line[1], part)) for part in parts}
    # These need a card's own cost or colours, or a mulligan, and have tests of their own.
    assert {name for name, _, _ in set(GRAMMAR) - used} == {"its cost", "Imprint", "redraw"}


def mixed(rng, mana, asking):
    """A random question in which the effects count, and which the twin can answer in good time.

    `asking` gives deckodds's arguments for a question, and the twin's way to answer it.
    """
    while True:
        asked = random_question(rng, mana)
        arguments, by_twin = asking(asked)
        try:
            result = deckodds.odds(**arguments, exact=True)
        except deckodds.LimitError as refusal:
            # Free effects that bring each other back have no end.
            assert "chain too deep" in str(refusal)
            continue
        # Where nothing costs ink, deckodds inks no card, but the twin inks one to be rid of it.
        if mana == "ink" and any(a.text == "Effects cost nothing" for a in result.assumptions):
            continue
        if "effects_add" in result.figures and result.figures["effects_add"].exact:
            with suppress(TooLong):
                assert result.answer.exact == by_twin(), (asked, arguments)
                return arguments, result.answer.exact


@pytest.mark.parametrize("mana", ["lands", "turn", "ink", "none"])
@pytest.mark.parametrize("seed", range(2 * SEEDS))
def test_mixed_steps(mana, seed, tmp_path):
    def asking(asked):
        return asked.arguments(tmp_path), lambda: asked.by_twin(PATIENCE)

    arguments, best = mixed(random.Random(f"{mana} {seed}"), mana, asking)
    # With so small a budget, most games go to the player of large decks.
    played = deckodds.odds(**arguments, simulate=200, seed=seed, budget=0.002).answer
    assert played.value <= best + 1.5 * (played.high - played.low), arguments


@pytest.mark.parametrize("mana", ["lands", "turn", "none"])
@pytest.mark.parametrize("seed", range(SEEDS))
def test_mixed_steps_in_a_game_under_way(mana, seed, tmp_path):
    rng = random.Random(f"under way {mana} {seed}")

    def asking(asked):
        draws = rng.randint(0, 2)
        # Both count this as the second turn, which has two crystals and no Coin.
        asked = asked._replace(goal=re.sub(r" by turn \d", "", asked.goal), turn=2 + draws)
        stays = ";" not in asked.effects["Y"] and " this" not in asked.effects["Y"]
        in_play = "F" * (mana == "lands") + "Y" * (stays and rng.random() < 0.5)
        hand = "".join(rng.sample(without(asked.cards, in_play).replace(".", ""), 2))
        arguments = asked.arguments(tmp_path) | {"turn": None, "draws": draws, "hand": list(hand)}
        arguments["in_play"] = [*in_play, *["2 mana"] * (mana == "turn")]
        arguments["prizes_left"] = asked.rules.prizes or None
        decks = shuffles(without(asked.cards, hand + in_play))
        return arguments, lambda: asked.game(PATIENCE).under_way(hand, in_play, decks, 2)

    mixed(rng, mana, asking)


@cache
def london(start, deck, bottom="", size=3, back=0):
    """The best of keeping, of one mulligan, and of exiling the hand for a new one with P."""

    def worth(hand):
        rest = without(deck, hand)
        values = [london(start, deck + bottom, back=1)] if size == 3 and not back else []
        for low in picks(hand, [back]):
            kept = without(hand, low)
            values.append(start(kept, [order + bottom + low for order in shuffles(rest)]))
            if "P" in kept:
                values.append(london(start, rest, bottom + low, len(kept)))
        return max(values)

    hands = Counter(map("".join, combinations(sorted(deck), size)))
    return Fraction(sum(ways * worth(hand) for hand, ways in hands.items()), hands.total())


@pytest.mark.parametrize("mana", ["lands", "turn", "ink"])
@pytest.mark.parametrize("seed", range(SEEDS // 4))
def test_mixed_steps_after_the_best_mulligan(mana, seed, tmp_path):
    def asking(asked):
        arguments = asked.arguments(tmp_path, 'mulligan = "london"')
        arguments |= {"mulligan": "best", "down_to": 2}
        return arguments, lambda: london(asked.game(PATIENCE).start, asked.cards)

    mixed(random.Random(f"london {mana} {seed}"), mana, asking)


@pytest.mark.parametrize("goal", ["cast {G}{U}", "A and cast {U}", "no A and cast {G}", "cast X"])
def test_blanks_go_back_first_only_where_no_card_can_hurt(goal, tmp_path):
    asked = Question("AXFID..", goal, {"X": "cost {1}{G}"} if "X" in goal else {}, 2)
    arguments = asked.arguments(tmp_path, 'mulligan = "london"')
    result = deckodds.odds(**arguments, mulligan="best", down_to=2)
    assert result.answer.exact == london(asked.game().start, asked.cards)


def test_a_redraw_in_place_of_a_mulligan(tmp_path):
    asked = Question("ABP.....", "A and B", {"P": "mulligan redraw"}, 2, FREE)
    arguments = asked.arguments(tmp_path, 'mulligan = "london"') | {
        "mulligan": "best",
        "down_to": 2,
    }
    result = deckodds.odds(**arguments)
    assert result.answer.exact == london(asked.game().start, asked.cards)
    assert result.figures["effects_add"].exact > 0


@pytest.mark.parametrize("goal", ["A and B", "A and cast X"])
def test_a_card_that_starts_in_hand_may_be_tossed(goal, tmp_path):
    asked = Question("ABX....", goal, {"X": "starts in hand; cost 1"}, 1, CRYSTALS)
    start = asked.game().start

    def tossing(hand, tossed):
        rest = without(asked.cards, hand)
        return mean(
            start(without(hand, tossed) + new, shuffles(without(rest, new) + tossed))
            for new in map("".join, combinations(rest, len(tossed)))
        )

    best = sum(
        chance * max(tossing(hand, tossed) for tossed in picks(hand, range(4)))
        for hand, chance in asked.hands().items()
    )
    arguments = asked.arguments(tmp_path, 'mulligan = "swap"')
    assert deckodds.odds(**arguments, mulligan="best").answer.exact == best


@pytest.mark.parametrize("goal", ["cast A", "cast {B}", "cast {U}{G}"])
def test_a_cards_own_cost_and_colours(goal, tmp_path):
    effects = {"X": "cost 0, imprint A + B", "A": "cost {1}{G}", "B": "cost {U}{B}"}
    asked = Question(
        "AABXF..", goal, effects, 1, Rules(first_draw=1), (("colours A", "G"), ("colours B", "UB"))
    )
    real = {"X": "Chrome Mox", "A": "Grizzly Bears", "B": "Tidehollow Strix", "F": "Forest"}
    arguments = asked._replace(tags=()).arguments(tmp_path) | {"tag": None, "makes": None}
    arguments |= {"effect": [f"{real['X']}: its cost, imprint Bears + Strix"]}
    for key in ("deck", "goal"):
        arguments[key] = re.sub(r"(?<= )[XABF]", lambda card: real[card[0]], arguments[key])
    arguments["deck"] = "Deck\n" + arguments["deck"].replace(", ", "\n")
    assert deckodds.odds(**arguments).answer.exact == asked.by_twin() > 0
