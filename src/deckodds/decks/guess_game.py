"""What a list leaves unsaid: its game, a sideboard with no header, an unmarked commander."""

from collections import Counter
from itertools import accumulate, pairwise

from deckodds.cards.names import game_of
from deckodds.core.cards import Deck
from deckodds.core.digits import counted
from deckodds.core.errors import listed
from deckodds.core.names import identity, is_basic_land, words
from deckodds.decks.formats import (
    digimon,
    kinds,
    lorcana,
    magic,
    netrunner,
    onepiece,
    pokemon,
    riftbound,
    yugioh,
)
from deckodds.decks.formats.listing import Listing, Row, blocks_of, copies_in
from deckodds.decks.formats.zones import zones_of

_SIDEBOARD = 15
_COMMANDER_DECK = 100
_POCKET_DECK = 20
_LIMITED_DECK = 40
_CONSTRUCTED_DECK = 60
_WHOLE_DECKS = (60, 80, 99, 100)


def with_marked_names(listing: Listing) -> Deck:
    """The deck of a list whose names may carry a printing or a number, which tells its game."""
    for game in ("snap", "yugioh"):
        if game in listing.games:
            return listing.deck("plain list", game)
    # Each gives None for another game's list. Those with the surest signs come first.
    for reader in (_swu, riftbound.read, digimon.read, netrunner.read, onepiece.read, pokemon.read):
        if deck := reader(listing):
            return deck
    if format := magic.strip_marks(listing):
        listing.games.add("magic")
        return _finish(listing, format)
    format = "list grouped by type" if listing.kinds else "plain list"
    return lorcana.read(listing) or _finish(listing, format)


def with_bare_names(listing: Listing) -> Deck:
    """The deck of a table or an XML file, where a name has a field to itself."""
    for reader in (_swu, riftbound.read, digimon.read, onepiece.read):
        if "magic" not in listing.games and (deck := reader(listing)):
            return deck
    return _finish(listing, "table")


def _swu(listing: Listing) -> Deck | None:
    return listing.deck("Star Wars Unlimited", "swu") if listing.zone("base") else None


def _finish(listing: Listing, format: str) -> Deck:
    game = _game_shown(listing) or game_of(row.card.name for row in listing.rows)
    if game == "magic":
        _find_commander(listing)
    if game == "yugioh" and not listing.zone("extra deck"):
        yugioh.find_extra_deck(listing)
    if not listing.zone("sideboard"):
        _find_sideboard(listing, game == "magic")
    game = _game_by_size(listing, game)
    is_magic = game in ("magic", "commander")
    magic.join_faces(listing, magic=is_magic)
    if is_magic:
        magic.untype_spells(listing)
    return listing.deck(format, game)


def _shows_magic(listing: Listing) -> bool:
    if "magic" in listing.games or listing.kinds & (kinds.MAGIC - {"creature", "artifact"}):
        return True
    zones = zones_of("magic")
    return any(row.zone in zones or is_basic_land(row.card.name) for row in listing.rows)


def _game_shown(listing: Listing) -> str | None:
    """By the list's zones, headers and basic lands."""
    if _shows_magic(listing):
        return "magic"
    if listing.zone("extra deck") or listing.kinds & {"monster", "trap"}:
        return "yugioh"
    if listing.kinds & {"pokemon", "trainer"}:
        return "pokemon"
    return None


def _game_by_size(listing: Listing, game: str | None) -> str | None:
    if game == "magic" and (listing.zone("commander") or _is_singleton(listing)):
        return "commander"
    if game == "pokemon" and listing.size() == _POCKET_DECK:
        return "pocket"
    if not game and listing.size() >= _CONSTRUCTED_DECK and listing.zone("sideboard"):
        return "magic"
    return game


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
    in_play = listing.zone("in play")
    if 1 <= copies_in(in_play) <= 2 and size + copies_in(in_play) == _COMMANDER_DECK:
        for row in in_play:  # That is how Untap marks them.
            row.zone = "commander"
        return
    if size == _COMMANDER_DECK:
        blocks = blocks_of(main)
        choices = [blocks[-1], blocks[0]] if len(blocks) == 2 else [_out_of_order(main)]
    else:
        # MTGO and Cockatrice keep it in the sideboard, and Moxfield writes it after that.
        choices = [rows for rows in (side, *blocks_of(side)[-1:]) if size + len(rows) == 100]
    for rows in choices:
        if 1 <= len(rows) <= 2 and copies_in(rows) == len(rows):
            names = listed(row.card.name for row in rows)
            warning = (
                f"Taken to be the commander, and not shuffled: {names}. "
                "If that is wrong, name it with --commander."
            )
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


def _find_sideboard(listing: Listing, is_magic: bool) -> None:
    """A blank line starts a sideboard, unless the parts only add up to a deck."""
    blocks = blocks_of(listing.zone())
    size = listing.size()
    if size in _WHOLE_DECKS:
        return
    above = list(accumulate(map(copies_in, blocks[:-1])))
    for place, main in reversed(list(enumerate(above, 1))):
        if len(blocks) > 2:
            fits = main in (_LIMITED_DECK, *_WHOLE_DECKS) and size - main <= _SIDEBOARD
        elif main == _LIMITED_DECK and any(is_basic_land(row.card.name) for row in blocks[0]):
            fits = True  # A draft's sideboard is all the rest of its cards.
        elif is_magic and main < _CONSTRUCTED_DECK < size <= _CONSTRUCTED_DECK + 5:
            fits = False  # This is a deck of 61 or so, with its last group set apart.
        else:
            fits = main >= _LIMITED_DECK and size - main <= _SIDEBOARD
        if fits:
            rows = [row for block in blocks[place:] for row in block]
            cards = counted(size - main, "card")
            warning = (
                f"The blank line before line {rows[0].line} was taken to start a sideboard of "
                f'{cards}. Remove it to shuffle them in, or write "Sideboard" there.'
            )
            if rows[0].line <= blocks[place - 1][-1].line:
                warning = (
                    f"The last column was taken to be a sideboard of {cards}. "
                    'Head it "Deck" or "Sideboard" to say which it is.'
                )
            listing.set_aside(rows, "sideboard", warning)
            return
    # Some lists begin with the sideboard. A short first group is more often a part of the deck.
    if above and _SIDEBOARD // 2 < above[0] <= _SIDEBOARD and size - above[0] in (60, 80):
        listing.set_aside(
            blocks[0],
            "sideboard",
            f"The {above[0]} cards above line {blocks[1][0].line} were taken to be a sideboard. "
            'Remove the blank line to shuffle them in, or write "Sideboard" above them.',
        )
