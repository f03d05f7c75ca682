"""Picks the few assumptions that could change a decision, to show beside the answer."""

from collections import Counter

from deckodds.core.result import Assumption, Result

_MOST, _MOST_OF_A_KIND, _LONGEST = 5, 2, 240
# What a player most often leaves at a default that they did not mean, the likeliest first.
_FIRST = (
    *(
        "aim",
        "unpaid",
        "tie",
        "show_games",
        "simulated_again",
        "simulated_player",
        "effects_off",
        "effects_left_out",
        "swap",
        "second",
        "mulligan",
        "given",
        "in_play",
        "colours",
        "ink",
    ),
    *("starts_in_hand", "tossed", "keeps", "play_style"),
    *("no_hero", "targets", "start", "bonus", "owned", "craft", "copy_limit", "match", "deck_size"),
)
# What only fills a place that is left.
_LAST = ("game", "format", "effect", "unconfirmed", "rule")
# What describes the method, or repeats the question or the game's rules.
_ROUTINE = {
    *("card_data", "seen", "mulligan_rule", "put_back", "scry", "play", "mana", "lands"),
    *("fetch_lands", "target", "other", "one_more_copy", "room", "shortcuts"),
    *("normalised", "layouts", "pack_size", "rates", "interval", "seed", "each", "per_game"),
}


def leading(result: Result) -> list[Assumption]:
    """In the result's own order. A kind that is listed nowhere above ranks in the middle."""
    kinds: Counter[str] = Counter()
    chosen = []
    for each in sorted(result.assumptions, key=_rank):
        if each.key in _ROUTINE or _goes_without_saying(each):
            continue
        kinds[each.key] += 1
        if kinds[each.key] <= _MOST_OF_A_KIND:
            chosen.append(each)
    return [_cut(each) for each in result.assumptions if each in chosen[:_MOST]]


def _rank(assumption: Assumption) -> int:
    if assumption.key in _FIRST:
        return _FIRST.index(assumption.key)
    if assumption.key in _LAST:
        return len(_FIRST) + 1 + _LAST.index(assumption.key)
    return len(_FIRST)


def _goes_without_saying(assumption: Assumption) -> bool:
    key, value, text = assumption
    if key == "goal":
        # Only brackets show a reading that the player may not have meant.
        return "(" not in text
    if key == "match":
        return isinstance(value, tuple) and len(value) == 1 and text.startswith(f'"{value[0]}"')
    return False


def _cut(assumption: Assumption) -> Assumption:
    if len(assumption.text) <= _LONGEST:
        return assumption
    return assumption._replace(text=assumption.text[:_LONGEST].rsplit(" ", 1)[0] + " ...")
