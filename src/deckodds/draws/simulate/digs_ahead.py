"""A rough forecast of the turn on which each card that draws or searches will be used."""

from functools import lru_cache
from typing import NamedTuple

from deckodds.draws.simulate.uses import Dig


class Turn(NamedTuple):
    """The mana that is free for digs, its colours, and the `once` rules that are used up."""

    number: int
    mana: int
    colours: int
    used: int = 0


class Schedule(NamedTuple):
    """The digs of each turn, those that are never paid for, and each turn's mana left over."""

    digs: tuple[tuple[Dig, ...], ...]
    unused: tuple[Dig, ...]
    spare: tuple[int, ...]


@lru_cache(maxsize=100_000)
def schedule(digs: tuple[Dig, ...], turns: tuple[Turn, ...]) -> Schedule:
    """Searches come first. A card that makes a missing colour waits for the one that needs it."""
    waiting = sorted(digs, key=lambda d: (not d.found, (d.price + 0.1) / (d.cards + 1), d))
    done, spare = [], []
    for turn in turns:
        number, mana, colours, used = turn
        is_last = turn is turns[-1]
        missing = 0
        for dig in waiting:
            missing |= _missing(dig, colours)
        now: list[Dig] = []
        for last_chance in (False, True) if is_last and missing else (False,):
            for dig in list(waiting):
                if dig not in waiting or dig.once & used or dig.first_turn > number:
                    continue
                if dig.makes & missing and not last_chance:
                    continue
                both = _with_colour(dig, waiting, colours)
                if both and (price := sum(d.price for d in both)) <= mana >= both[0].upfront:
                    mana, used, now = mana - price, used | dig.once, now + both
                    for each in both:
                        waiting.remove(each)
        for dig in sorted(waiting, key=lambda d: not d.makes & missing) if not is_last else ():
            if 0 < dig.cast <= mana and not _missing(dig, colours):
                mana -= dig.cast
                waiting[waiting.index(dig)] = dig.in_play()
        done.append(tuple(now))
        spare.append(mana)
    return Schedule(tuple(done), tuple(waiting), tuple(spare))


def _missing(dig: Dig, colours: int) -> int:
    return next((symbol for symbol in dig.symbols if not symbol & colours), 0)


def _with_colour(dig: Dig, others: list[Dig], colours: int) -> list[Dig]:
    """The dig, after another that makes its colour if it needs one. Empty if there is none."""
    if not (symbol := _missing(dig, colours)):
        return [dig]
    makers = [each for each in others if each.makes & symbol and not _missing(each, colours)]
    return [min(makers), dig] if makers else []


@lru_cache(maxsize=100_000)
def lands_in_time(
    outs: tuple[float, ...], looks: tuple[tuple[tuple[float, float], ...], ...]
) -> float:
    """The chance to find the missing lands, when one can be played on each of the last turns.

    `outs[n]` is the share of the deck that helps while n + 1 are missing. Each turn has `looks`,
    which each find one at most: so many cards, with this further share that helps.
    """
    missing = [0.0] * len(outs) + [1.0]
    for number, turn in enumerate(looks):
        for cards, more in turn:
            for n, share in enumerate(outs):
                found = missing[n + 1] * (1 - max(0, 1 - share - more) ** cards)
                missing[n], missing[n + 1] = missing[n] + found, missing[n + 1] - found
        # What is too late still counts a little, so that a lost game is played toward the goal.
        for n in range(len(looks) - number, len(missing)):
            missing[n] *= 0.01
    return sum(missing)
