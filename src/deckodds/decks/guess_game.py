"""What a list leaves unsaid: its game, a sideboard with no header, an unmarked commander."""

from collections import Counter
from itertools import accumulate, pairwise

from deckodds.core.cards import Deck
from deckodds.core.digits import counted
from deckodds.core.errors import listed
from deckodds.core.names import identity, is_basic_land, words
from deckodds.decks.formats import kinds, magic
from deckodds.decks.formats.listing import Listing, Row, copies_in

_SIDEBOARD = 15
_COMMANDER_DECK = 100
_LIMITED_DECK = 40
_WHOLE_DECKS = (60, 80, 99, 100)


def finish(listing: Listing, format: str, *, is_magic: bool = False) -> Deck:
    """The deck of a list that could be Magic's. `is_magic` says that its format is."""
    is_magic = is_magic or _shows_magic(listing)
    if is_magic:
        _find_commander(listing)
    if not listing.zone("sideboard"):
        _find_sideboard(listing)
    game = _game(listing, is_magic)
    if game == "commander" and listing.size() == _COMMANDER_DECK and not listing.zone("commander"):
        listing.warnings.append(
            'No card is marked as the commander, so all 100 are shuffled. Put it under "Commander".'
        )
    is_magic = game in ("magic", "commander")
    magic.join_faces(listing, magic=is_magic)
    if is_magic:
        magic.untype_spells(listing)
    return listing.deck(format, game)


def _shows_magic(listing: Listing) -> bool:
    return bool(listing.kinds & (kinds.MAGIC - {"creature", "artifact"})) or any(
        row.zone in ("commander", "companion") or is_basic_land(row.card.name)
        for row in listing.rows
    )


def _game(listing: Listing, is_magic: bool) -> str | None:
    if listing.zone("commander") or (_is_singleton(listing) and is_magic):
        return "commander"
    if is_magic:
        return "magic"
    if listing.zone("extra deck") or listing.kinds & {"monster", "trap"}:
        return "yugioh"
    if listing.kinds & {"pokemon", "trainer"}:
        return "pocket" if listing.size() == 20 else "pokemon"
    return "magic" if listing.size() >= 60 and listing.zone("sideboard") else None


def _is_singleton(listing: Listing) -> bool:
    """Whether this is a Commander deck by its size, with mostly one copy of a card."""
    copies: Counter[str] = Counter()
    for row in listing.zone():
        copies[identity(row.card.name)] += row.copies
    singles = sum(count == 1 for count in copies.values())
    return 98 <= copies.total() <= _COMMANDER_DECK and 2 * singles > len(copies)


def _find_commander(listing: Listing) -> None:
    if listing.zone("commander"):
        return
    main, side = listing.zone(), listing.zone("sideboard")
    size = copies_in(main)
    if size == _COMMANDER_DECK:
        blocks = _blocks(main)
        choices = [blocks[-1], blocks[0]] if len(blocks) == 2 else [_out_of_order(main)]
    else:
        # MTGO and Cockatrice keep it in the sideboard, and Moxfield writes it after that.
        choices = [rows for rows in (side, *_blocks(side)[-1:]) if size + len(rows) == 100]
    for rows in choices:
        if 1 <= len(rows) <= 2 and copies_in(rows) == len(rows):
            names = listed(row.card.name for row in rows)
            warning = f"Taken to be the commander, and not shuffled: {names}."
            listing.set_aside(rows, "commander", warning)
            return


def _out_of_order(rows: list[Row]) -> list[Row]:
    """Moxfield writes the commanders first, and then the deck from A to Z."""
    if len(rows) < 20:
        return []
    # Sites differ on spaces and marks, so only the first letters are compared.
    letters = [words(row.card.name)[0][:1] for row in rows]
    drops = [place for place, (a, b) in enumerate(pairwise(letters), 1) if a > b]
    return rows[: drops[-1]] if drops else []


def _find_sideboard(listing: Listing) -> None:
    """A blank line starts a sideboard, unless the parts only add up to a deck."""
    blocks = _blocks(listing.zone())
    size = listing.size()
    if size in _WHOLE_DECKS:
        return
    above = list(accumulate(map(copies_in, blocks[:-1])))
    for place, main in reversed(list(enumerate(above, 1))):
        if len(blocks) > 2:
            fits = main in (_LIMITED_DECK, *_WHOLE_DECKS) and size - main <= _SIDEBOARD
        elif main == _LIMITED_DECK and any(is_basic_land(row.card.name) for row in blocks[0]):
            fits = True  # A draft's sideboard is all the rest of its cards.
        else:
            fits = main >= _LIMITED_DECK and size - main <= _SIDEBOARD
        if fits:
            rows = [row for block in blocks[place:] for row in block]
            listing.set_aside(
                rows,
                "sideboard",
                f"The blank line before line {rows[0].line} was taken to start a sideboard of "
                f"{counted(size - main, 'card')}. Remove it to shuffle them in, "
                'or write "Sideboard" there.',
            )
            return


def _blocks(rows: list[Row]) -> list[list[Row]]:
    blocks: list[list[Row]] = []
    for row in rows:
        if row.after_gap or not blocks:
            blocks.append([])
        blocks[-1].append(row)
    return blocks
