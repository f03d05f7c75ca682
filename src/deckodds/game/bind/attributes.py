"""Whether a card has a cost or a type: yes, no, or None where nobody has said."""

from deckodds.core.cards import STAGES, TRAINERS, Card
from deckodds.core.names import stems
from deckodds.core.result import Assumption
from deckodds.language.syntax import Cost, Type

# A card known only by its heading in a Pokémon list could be any of these.
_FINER = {
    "pokemon": {"".join(stems(stage)) for stage in (*STAGES, "stage", "evolution")},
    "trainer": TRAINERS,
    "energy": {"basicenergy", "specialenergy"},
}


def matches(card: Card, wanted: Cost | Type) -> bool | None:
    if isinstance(wanted, Type):
        return _has_type(card, _squeezed(wanted.text))
    if card.cost is None:
        # A land has no cost, so `cost:0-2` means the cheap spells.
        return False if is_kind(card, "land") else None
    return wanted.low <= card.cost <= wanted.high


def is_kind(card: Card, kind: str) -> bool | None:
    """A "basic" is a basic land or a Basic Pokémon, never Basic Energy."""
    return False if kind == "basic" and _has_type(card, "energy") else _has_type(card, kind)


def data_used(sources: tuple[str, ...]) -> Assumption:
    shown = ", ".join(sources[:3]) + (f" and {len(sources) - 3} more" if sources[3:] else "")
    return Assumption("card_data", sources, f"Card data: {shown}")


def _has_type(card: Card, wanted: str) -> bool | None:
    if card.types is None:
        # A Pokémon of unknown stage is still no Trainer and no Energy.
        others = {"trainer", "energy", *_FINER["trainer"], *_FINER["energy"]}
        is_known = "pokemon" in card.tags and (wanted == "pokemon" or wanted in others)
        return wanted == "pokemon" if is_known else None
    types = set(map(_squeezed, card.types))
    for heading, finer in _FINER.items():
        if heading in types and wanted in finer and types.isdisjoint(finer):
            return None
    return wanted in types


def _squeezed(text: str) -> str:
    """So that type:stage1 finds "Stage 1", with no quotes."""
    return "".join(stems(text))
