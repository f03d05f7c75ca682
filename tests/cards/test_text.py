"""Made-up cards in each game's wording, and all that is built in."""

from dataclasses import replace
from fractions import Fraction
from math import comb

import pytest

import deckodds
from deckodds.cards import places, table
from deckodds.cards.text import hearthstone, lorcana, pokemon, yugioh
from deckodds.cards.text.magic import card as magic
from deckodds.core.cards import TAPPED_IN_A_DUEL, Deck, Entry
from deckodds.game.bind.all_cards import AllCards
from deckodds.game.bind.effects import own_effect
from deckodds.game.bind.index import CardIndex
from deckodds.game.bind.once import Limits
from deckodds.game.bind.ways import WayBinder
from deckodds.rules.game import load_game
from deckodds.rules.overrides import overrides

GAMES = ("magic", "yugioh", "pokemon", "lorcana", "hearthstone")
NOT_READ = (None, "none")


def read_magic(kind, text, cost="{1}"):
    return magic.read([magic.Printed("Test", frozenset({kind}), cost, text)], "normal", 1)


@pytest.mark.parametrize("game", GAMES)
def test_every_built_in_effect_binds_and_every_override_is_in_the_table(game):
    rules, cards = load_game(game), [record.card for record in table.built_in(game).records()]
    for effect, card in {card.effect: card for card in cards if card.effect}.items():
        card = replace(card, effect=effect.replace(TAPPED_IN_A_DUEL, "tapped"))
        deck = AllCards(CardIndex(Deck((Entry(card, 1),))))
        own = own_effect(deck, 0)
        binder = WayBinder(deck, 0, Limits(deck, [own], rules, False), 6)
        assert all(binder.ways(own, way) for way in own.ways), card.name
    effects = {card.effect for card in cards}
    written = (override for override in overrides(game).values() if override.effect)
    assert [override.name for override in written if override.effect not in effects] == []


def test_the_tables_are_small():
    folder = places.built_in_path("magic").parent
    assert sum(path.stat().st_size for path in folder.iterdir()) < 3_000_000


@pytest.mark.parametrize(
    ("kind", "text", "effect", "reading"),
    [
        ("instant", "Scry 3, then draw a card.", "its cost, scry 3, draw 1", "whole"),
        ("creature", "{T}: Add {R}{R}.", "its cost, makes {R}{R} from next turn", "whole"),
        ("instant", "Investigate. Scry 4.", "its cost, scry 4, then cost {2}, draw 1", "whole"),
        (
            "creature",
            "{T}: Untap target Swamp.",
            "its cost, makes {B} if type:swamp in play from next turn",
            "part",
        ),
        (
            "land",
            "This land enters tapped unless you control four or more other lands.\n{T}: Add {G}.",
            "when played, tapped unless 4 land in play, makes {G}",
            "whole",
        ),
        (
            "enchantment",
            "Whenever a creature you control with power 1 or less enters, scry 2.",
            "its cost, whenever type:creature&power0-1&non-grows enters, scry 2",
            "whole",
        ),
        (
            "artifact",
            "{3}, Sacrifice this artifact: Add {R}.\n"
            "When this artifact is put into a graveyard from the battlefield, draw a card.",
            "its cost, then cost {3}, sacrifice this, add {R}, draw 1",
            "whole",
        ),
        (
            "sorcery",
            "Suspend 5—{R}\nScry 1.",
            "its cost, scry 1; cost {R}, exile this, then cost 0 after 5 turns, scry 1",
            "part",
        ),
        ("sorcery", "Suspend 5—{R}\nAdd {R}{R}.", "its cost, add {R}{R}", "part"),
        (
            "instant",
            "Until end of turn, whenever a player taps a Gate for mana, that player adds an "
            "additional {W}.",
            "its cost, type:gate make extra {W}, until end of turn",
            "whole",
        ),
        (
            "artifact",
            "Whenever you play a land, scry 1.",
            "its cost, whenever land is played, scry 1",
            "whole",
        ),
        (
            "creature",
            "{T}, Tap an untapped Rat you control: Scry 1.",
            "its cost, each turn from next turn, once per turn as helper, "
            "if type:rat&non-mana&non-called-test in play, tap this, scry 1",
            "part",
        ),
        (
            "artifact",
            "As this artifact enters, choose a card type.\n"
            "Spells you cast of the chosen type cost {3} less to cast.",
            *NOT_READ,
        ),
        ("sorcery", "Discover 2.", "its cost, dig until type:non-land&cost0-2", "part"),
        (
            "artifact",
            "When this artifact is put into a graveyard from the battlefield, draw a card.",
            *NOT_READ,
        ),
        ("sorcery", "Draw nine cards. Skip your next turn.", *NOT_READ),
        ("sorcery", "Destroy target Wall. Draw a card.", *NOT_READ),
        ("sorcery", "Draw two cards.\nEpic", *NOT_READ),
        ("creature", "Whenever this creature attacks, draw a card.", *NOT_READ),
        ("artifact", "{T}: Add {C}. Activate only if you are smiling.", *NOT_READ),
        ("creature", "Cycling {1}\nWhen you cycle this card, destroy all lands.", *NOT_READ),
        ("creature", "Flying", None, None),
    ],
)
def test_magic(kind, text, effect, reading):
    assert read_magic(kind, text) == (effect, reading)


def test_a_drawback_cannot_be_passed_by():
    effect = read_magic("instant", "Draw a card. If you control no Walls, discard a card.").effect
    assert effect.split("; ") == [
        "its cost, draw 1, if no type:wall in play, discard 1",
        "its cost, draw 1, if not (no type:wall in play)",
    ]


def test_an_x_never_gives_a_step_of_nothing():
    text = "Look at the top X cards of your library. Put two of them into your hand and the rest "
    ways = read_magic("instant", text + "into your graveyard.", "{X}").effect.split("; ")
    assert ways[:2] == [
        "cost {1}, look 1, take 1, discard rest",
        "cost {2}, look 2, take 2, discard rest",
    ]
    assert read_magic("instant", "Scry 0.\nDraw 0 cards.\nCycling {1}").effect == "cycling {1}"


@pytest.mark.parametrize(
    ("kind", "names"),
    [
        ("power0-2", {"Grizzly Bears", "Walking Ballista"}),
        ("power0-2&non-grows", {"Grizzly Bears"}),
        ("power4-99", {"Craw Wurm"}),
        ("toughness4", {"Craw Wurm"}),
    ],
)
def test_a_creatures_size_is_built_in(kind, names):
    # Tarmogoyf's is no number, and a Vehicle is no creature.
    every = [
        "Grizzly Bears",
        "Walking Ballista",
        "Craw Wurm",
        "Tarmogoyf",
        "Heart of Kiran",
    ]
    deck = "\n".join(f"{2**at} {name}" for at, name in enumerate(every))
    answer = deckodds.odds(deck, f"type:{kind}", game="magic", size=60, seen=1).answer
    assert answer.exact * 60 == sum(2 ** every.index(name) for name in names)


def test_the_greatest_power_decides_how_many_are_drawn():
    text = "Draw cards equal to the greatest power among creatures you control."
    ways = read_magic("sorcery", text).effect.split("; ")
    assert ways[2] == "its cost, if type:creature&power3-99 in play, draw 3"


def test_hearthstone():
    text = "<b>Battlecry:</b> If you're holding a Murloc, draw a Beast."
    assert "if type:murloc in hand" in hearthstone.read("minion", text, {"mech"}).effect
    assert "if 2 type:murloc in hand" in hearthstone.read("minion", text, {"murloc"}).effect
    assert hearthstone.read("spell", "Draw 5 cards. <b>Overload:</b> (4)") == NOT_READ
    assert hearthstone.read("minion", "<b>Deathrattle:</b> Draw 5 cards.") == NOT_READ


@pytest.mark.parametrize(
    "text",
    [
        "At the end of your turn, draw until you have 5 cards.",
        "After you play a Mech, draw a spell. <i>(Then switch!)</i>",
        "<b>Battlecry:</b> Draw a Mech. <i>(Flips each turn.)</i>",
        "<b>Battlecry:</b> Draw a card. Swap your hand with the bottom of your deck.",
    ],
)
def test_hearthstone_text_that_would_be_overstated(text):
    assert hearthstone.read("minion", text) == NOT_READ


def test_a_pokemon_ex_is_no_pokemon_in_capitals():
    deck = "1 Cyrano, 1 Shaymin-EX, 1 Mew ex, 4 Pikachu"
    asked = {"deck": deck, "game": "pokemon", "turn": 2, "size": 30, "effect": "Cyrano"}
    shaymin, mew = (deckodds.odds(**asked, goal=goal) for goal in ("Shaymin-EX", "Mew ex"))
    assert mew.figures["effects_add"].exact > 10 * shaymin.figures["effects_add"].exact


def test_pokemon():
    stadium = "Once during each player's turn, that player may search their deck for an Item card, "
    stadium += "reveal it, and put it into their hand. Then, that player shuffles their deck."
    assert pokemon.trainer(frozenset({"stadium"}), [stadium]).effect.endswith("search type:item")
    either = "Search your deck for a Basic Pokémon or Evolution card (excluding Pokémon-ex) and "
    either += "put it into your hand."
    assert pokemon.trainer(frozenset({"item"}), [either]).effect == "search type:pokemon&non-ex"
    for text in ("Draw 9 cards. Your turn ends.", "Flip a coin. If heads, draw 9 cards."):
        assert pokemon.trainer(frozenset({"item"}), [text]) == NOT_READ


def test_yugioh():
    spell = frozenset({"spell"})
    search = 'Add 1 Level 2 or lower "Test" monster from your Deck to your hand.'
    assert yugioh.read(spell, None, search).effect == 'search type:"named Test&monster&level0-2"'
    assert yugioh.read(spell, None, "If your opponent is ahead: Draw 3 cards.") == NOT_READ
    upkeep = "Once per turn: Draw 1 card. During your End Phase, pay 1 LP or destroy this card."
    assert yugioh.read(frozenset({"spell", "field"}), None, upkeep) == NOT_READ
    cost = "Send 1 Trap from your Deck to the GY; draw 1 card."
    assert yugioh.read(spell, None, cost) == NOT_READ


def test_a_discarded_white_stone_finds_its_dragon():
    deck = "1 The White Stone of Legend, 1 Blue-Eyes White Dragon, 1 Foolish Burial"
    asked = {"deck": deck, "goal": "Blue-Eyes White Dragon", "game": "yugioh", "size": 40}
    answer = deckodds.odds(**asked, turn=1, effect="all").answer
    # It is among the five cards, or else Foolish Burial is and the Stone is not.
    assert answer.exact == Fraction(5, 40) + Fraction(comb(37, 4), comb(40, 5))


def test_a_lorcana_card_that_is_banished_to_draw_does_so_once():
    deck = "1 Magic Broom - Illuminary Keeper, 1 Key, 10 Stitch - New Dog"
    asked = {"deck": deck, "goal": "Key", "game": "lorcana", "turn": 3, "size": 12}
    without, once = (deckodds.odds(**asked, effect=e).answer.exact for e in (None, "all"))
    assert without < once <= without + without / 9
    assert lorcana.read("A", frozenset({"action"}), "Banish chosen item. Draw a card.") == NOT_READ


def test_pocket_knows_its_basics_and_supporters_by_name():
    deck = "2 Ralts, 2 Kirlia, 2 Mewtwo ex, 2 Professor's Research, 12 New Gadget"
    types = {
        row["name"]: row["types"] for row in deckodds.deck(deck, game="pocket").tables["cards"]
    }
    assert types == {
        "Ralts": "basic, pokemon",
        "Kirlia": "pokemon, stage 1",
        "Mewtwo ex": "basic, pokemon",
        "Professor's Research": "supporter, trainer",
        "New Gadget": "trainer",
    }


def test_a_pocket_pokemon_evolves_as_its_namesake_does():
    asked = {"game": "pocket", "goal": "Kirlia in play", "turn": 3}
    assert deckodds.odds("2 Pikachu, 2 Kirlia", **asked).answer.exact == 0
    assert deckodds.odds("2 Ralts, 2 Kirlia", **asked).answer.exact > 0


def test_rare_candy_skips_a_stage_only_when_effects_are_on():
    deck = "4 Charmander, 3 Charizard ex, 4 Rare Candy"
    asked = {"deck": deck, "goal": "Charizard in play", "game": "pokemon", "turn": 2, "size": 20}
    written = "Charizard ex: evolves from Charmander, discard 1 Rare Candy"
    off, on, by_hand = (deckodds.odds(**asked, effect=e).answer for e in (None, "all", written))
    assert off.exact == 0 < on.exact == by_hand.exact
    asked |= {"deck": "4 Charmander, 4 Charmeleon, 3 Charizard ex, 1 Rare Candy", "turn": 3}
    off, on = (deckodds.odds(**asked, effect=e).answer for e in (None, "all"))
    assert 0 < off.exact < on.exact
