"""Binds `--effect` to a deck: which cards do what."""

from collections.abc import Iterable

from deckodds.core.errors import InputError, Place, listed
from deckodds.core.names import identity, stems
from deckodds.core.result import Assumption
from deckodds.game.bind.index import CardIndex
from deckodds.game.goal import members
from deckodds.game.plan import Effect
from deckodds.game.state import Step
from deckodds.game.steps import ANY, STEPS
from deckodds.language import effects as syntax
from deckodds.language.syntax import Name
from deckodds.rules.known_effects import KnownEffect, known_by_name


def bind_effects(
    texts: Iterable[str], index: CardIndex, *, paid: bool = False
) -> tuple[list[Effect], list[Assumption]]:
    """`paid` says that effects cost mana in this game."""
    effects: list[Effect] = []
    said = []
    for text in texts:
        known = None if syntax.has_steps(text) else _known(text, index)
        if known:
            cards, card = known
            if card.needs and not index.is_whole_name(card.needs):
                raise InputError(
                    f"{card.name} needs to know what it can find",
                    f'name those cards with --tag "{card.needs}=A, B"',
                    Place.whole(text, "--effect"),
                )
            written = syntax.parse_effect(f"it: {card.effect}")
            steps = card.effect + f" ({card.unlike})" * bool(card.unlike)
        else:
            written = syntax.parse_effect(text)
            cards = index.find(written.card, note=False)
            steps = text[written.card.place.end :].lstrip(": ")
            if paid and written.cost is None:
                _warn_if_not_free(cards, index)
        name = " + ".join(index.names(cards)) or text
        for other in effects:
            if other.cards & cards:
                raise InputError(
                    f"{listed(index.names(other.cards & cards))} is given two effects",
                    "write its steps as one effect",
                    Place.whole(text, "--effect"),
                )
        bound = tuple(_bound(step, index) for step in written.steps)
        # "Once per turn" goes by name, so each card of a tag has its own use.
        each = [1 << n for n in members(cards)] if written.once == "" else [cards]
        for own in each:
            once = f"card {own}" if written.once == "" else written.once
            effects.append(Effect(name, own, written.cost or 0, once, bound))
        said.append(Assumption("effect", f"{name}: {steps}", f"Effect of {name}: {steps}"))
    return effects, said


def _warn_if_not_free(cards: int, index: CardIndex) -> None:
    for card in (index.cards[number] for number in members(cards)):
        if card.cost:
            index.warnings.append(
                f"The effect of {card.name} is taken to be free, though the card "
                f'costs {card.cost}. To pay for it, add "cost {card.cost}".'
            )


def switched_off(index: CardIndex, effects: Iterable[Effect]) -> list[str]:
    """The deck's well-known cards that draw or dig, and that the question takes for blanks."""
    on = sum(effect.cards for effect in effects)
    return [
        card.name
        for number, card in enumerate(index.cards)
        if index.copies[number] and not on >> number & 1 and known_card(index, number)
    ]


def known_card(index: CardIndex, number: int) -> KnownEffect | None:
    card, known = index.cards[number], known_by_name()
    for name in (card.name, *sorted(card.aliases)):
        if found := known.get(identity(name)):
            return found
    return None


def _known(text: str, index: CardIndex) -> tuple[int, KnownEffect] | None:
    """The card that a bare name means, with its effect. None if it reads as a faulty effect."""
    name, place = text.strip().strip('"'), Place.whole(text, "--effect")
    for number in range(len(index.cards)):
        if (known := known_card(index, number)) and stems(known.name) == stems(name):
            return 1 << number, known
    if ":" in text and not index.is_whole_name(name):
        return None
    cards = index.find(Name(name, True, place), note=False)
    if cards.bit_count() == 1 and (known := known_card(index, members(cards)[0])):
        return cards, known
    raise InputError(
        f'no effect is known for "{name}"',
        f'write it out, as in "{name}: cost 1, draw 1"',
        place,
    )


def _bound(step: syntax.Part, index: CardIndex) -> Step:
    fields = dict(step.fields)
    if "among" in fields:
        fields["among"] = ANY if fields["among"] is None else index.find(fields["among"])
    return STEPS[step.name](**fields)
