"""From the flags to a board, a number of hits and a goal, noting all that is assumed."""

from dataclasses import dataclass
from os import PathLike
from typing import Literal

from deckodds.commands.damage.request import DamageRequest
from deckodds.commands.shared.assumptions import about_rules
from deckodds.core import limits
from deckodds.core.digits import counted
from deckodds.core.errors import InputError, LimitError, suggest
from deckodds.core.names import words
from deckodds.core.result import Assumption
from deckodds.damage.board import FLAGS, HEROES, Board, Kind, Target, read_targets
from deckodds.damage.deaths import Want
from deckodds.rules import loader

_FULL_HEALTH = 30
_POOLS: dict[str, tuple[Kind, ...]] = {
    "enemies": ("minion", "hero"),
    "enemy minions": ("minion",),
    "minions": ("minion", "friendly"),
    "everyone": tuple(FLAGS),
}
_WHO: dict[Kind, str] = {
    "minion": "enemy minions",
    "hero": "the enemy hero",
    "friendly": "friendly minions",
    "me": "your hero",
}


@dataclass(frozen=True, kw_only=True)
class Preset:
    """A card that splits its damage at random. docs/damage.md explains each setting.

    `spell_damage` is what Spell Damage adds to. Without `hits`, the question must give them.
    """

    name: str
    hits: int | None = None
    each: int = 1
    targets: Literal["enemies", "enemy minions", "minions", "everyone"]
    spell_damage: Literal["hits", "each", "none"] = "none"
    notes: tuple[str, ...] = ()
    sources: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        if self.hits is not None and not 0 <= self.hits <= limits.HITS:
            raise InputError(f"hits must lie between 0 and {limits.HITS:,}")
        if not 1 <= self.each < 10**limits.NUMBER_DIGITS:
            raise InputError(f"each must be 1 or more, with at most {limits.NUMBER_DIGITS} digits")


def load_preset(wanted: str | PathLike[str], *, files: bool) -> Preset:
    """A preset by path, or by its card's name however that is typed: "C'Thun" is `cthun`."""
    if not isinstance(wanted, str | PathLike):
        raise InputError(f"a preset is a name or a path, not {type(wanted).__name__}")
    if isinstance(wanted, str) and not any(mark in wanted for mark in "./\\"):
        name, names = "-".join(words(wanted[:100])), loader.shipped("missile")
        if name not in names:
            raise InputError(f'there is no preset called "{wanted[:60]}"', suggest(name, names))
        wanted = name
    return loader.load(Preset, "missile", wanted, files=files)


class DamageQuestion:
    """`hits` includes those that Spell Damage adds, and is None if `--chance` is to find it."""

    def __init__(self, request: DamageRequest, *, files: bool) -> None:
        self.request = request
        self.assumptions: list[Assumption] = []
        self.warnings: list[str] = []
        self._spared: dict[str, str] = {}
        for flag, value, least in (
            ("HITS", request.hits, 0),
            ("--armor", request.armor, 0),
            ("--each", request.each, 1),
            ("--spell-damage", request.spell_damage, 0),
        ):
            if value is not None and value < least:
                raise InputError(f"{flag} takes a whole number from {least} up, not {value}")
        self.preset = None if request.preset is None else load_preset(request.preset, files=files)
        if self.preset:
            self._assume("preset", self.preset.name, f"The card is {self.preset.name}")
            self.assumptions += about_rules(self.preset.notes)
        targets = self._targets()
        self.hits, each = self._volley()
        self.board = Board(targets, each, request.hit_dead_hero)
        self.goal = self._default_goal() if request.want is None else request.want
        self.want = Want(self.goal, self.board, self._spared)
        self._assume_rules()

    def _assume(
        self, key: str, value: str | int | bool | tuple[str, ...] | None, text: str
    ) -> None:
        self.assumptions.append(Assumption(key, value, text))

    def _targets(self) -> tuple[Target, ...]:
        request = self.request
        values = (request.minions, request.hero, request.friendly, request.me)
        sides = {kind: read_targets(v, kind) for kind, v in zip(FLAGS, values, strict=True)}
        if not any(sides.values()):
            raise InputError("the board is empty", "list targets, as in --minions 1,2,3 --hero 30")
        if self.preset:
            self._fit(sides, self.preset.name, _POOLS[self.preset.targets])
        elif request.armor and not sides["hero"]:
            raise InputError("--armor is the enemy hero's, and there is none", "add --hero 30")
        elif sides["friendly"] and sides["hero"] and not sides["me"]:
            self.warnings.append(
                "Your minions can be hit but your hero cannot. If it can, add --me."
            )
        sides["hero"] = [hero._replace(armor=request.armor) for hero in sides["hero"]]
        targets = tuple(target for side in sides.values() for target in side)
        names = tuple(target.name for target in targets)
        text = f"Each hit picks evenly among those still alive of {', '.join(names)}"
        self._assume("targets", names, text)
        if not self.preset and not sides["hero"]:
            self._assume("no_hero", True, "The enemy hero cannot be hit, as there is no --hero")
        return targets

    def _fit(self, sides: dict[Kind, list[Target]], card: str, pool: tuple[Kind, ...]) -> None:
        """Leave out those that the card cannot hit, and add the heroes that it can."""
        for kind, side in sides.items():
            if kind not in pool:
                why = f"{card} does not hit {_WHO[kind]}"
                self._spared |= dict.fromkeys([kind, *(target.name for target in side)], why)
                if side:
                    self._assume("not_hit", tuple(target.name for target in side), why)
                side.clear()
            elif kind in HEROES and not side:
                side.append(Target(kind, kind, _FULL_HEALTH))
                text = f"{card} can hit {_WHO[kind]}, taken to have {_FULL_HEALTH} health"
                self._assume(kind, _FULL_HEALTH, f"{text} as there is no {FLAGS[kind]}")
        if not any(sides.values()):
            raise InputError(f"{card} can hit nobody on this board", "add --minions")

    def _volley(self) -> tuple[int | None, int]:
        request, preset, bonus = self.request, self.preset, self.request.spell_damage
        hits = preset.hits if preset and request.hits is None else request.hits
        each = request.each or (preset.each if preset else 1)
        if hits is None and request.chance is None:
            raise InputError(
                f"{preset.name if preset else 'the question'} needs a number of hits",
                "give it first, as in `deckodds damage 12`, or find it with --chance 90%",
            )
        adds = preset.spell_damage if preset else "hits" if each == 1 else "each"
        if bonus and preset and adds == "none":
            self.warnings.append(f"Spell Damage does nothing for {preset.name}.")
        elif bonus and adds == "each":
            each += bonus
            self._assume("spell_damage", bonus, f"Spell Damage adds {bonus:,} to each hit")
        elif bonus:
            hits = None if hits is None else hits + bonus
            text = (
                f"Spell Damage adds {counted(bonus, 'hit')}, included in every number of hits here"
            )
            self._assume("spell_damage", bonus, text)
        if hits is not None:
            if hits > limits.HITS:
                raise LimitError(f"a question has at most {limits.HITS:,} hits, not {hits:,}")
            self._assume("hits", hits, f"{counted(hits, 'hit')}, one at a time")
        lost = "; what a kill does not need is lost" if each > 1 else ""
        self._assume("each", each, f"A hit deals {each:,} damage{lost}")
        return hits, each

    def _default_goal(self) -> str:
        if self.board.of_kind("minion"):
            return "clear"
        if self.board.of_kind("hero"):
            return "hero"
        raise InputError(
            "there is no enemy to kill", 'add --minions or --hero, or a goal: --want "no friendly"'
        )

    def _assume_rules(self) -> None:
        board, reading = self.board, self.want.reading
        self._assume("want", reading, f"Who should die: {reading}")
        if any(target.shield for target in board.targets):
            self._assume("divine_shield", True, "Divine Shield takes one whole hit")
        if any(target.immune for target in board.targets):
            self._assume("immune", True, "An immune target is still picked, and wastes the hit")
        if board.of_kind(*HEROES):
            rule = "can still be hit" if board.hit_dead_hero else "is skipped"
            other = "" if board.hit_dead_hero else "; --hit-dead-hero takes the other side"
            text = f"A hero at 0 health {rule} (unconfirmed: simulators differ{other})"
            self._assume("hit_dead_hero", board.hit_dead_hero, text)
        self._assume("triggers", False, "Nothing is summoned, healed or triggered between hits")
        if len(set(self.want.met)) == 1:
            always = "holds" if self.want.met[0] else "fails"
            self.warnings.append(f"On this board the goal {always} whoever dies.")
