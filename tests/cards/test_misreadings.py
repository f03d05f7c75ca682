"""Wordings that could be read as more than they allow. The texts are made up."""

from fractions import Fraction

import pytest

import deckodds
from deckodds.cards import table
from deckodds.cards.text import hearthstone, lorcana, pokemon, yugioh
from deckodds.cards.text.magic import card as magic

NOT_READ = (None, "none")


def read_magic(kinds, text):
    return magic.read([magic.Printed("Test", frozenset(kinds.split()), "{1}", text)], "normal", 1)


def built_in(game, name):
    return min(table.built_in(game).find([name])[name], key=lambda found: found.rank).card


def in_hand(deck, goal, game="magic", **asked):
    """The exact chance in a game under way, with every effect on."""
    return deckodds.odds(deck, goal, game=game, effect="all", **asked).answer.exact


@pytest.mark.parametrize(
    ("kinds", "text"),
    [
        ("artifact", "Players can't pay life.\n{T}: Add {C}."),
        ("artifact", "Whenever you cast a spell, counter that spell.\n{T}: Add {C}."),
        ("enchantment", "Creatures you control get -2/-2.\nSpells you cast cost {1} less to cast."),
        ("artifact", "Test enters under the control of an opponent.\n{T}: Draw a card."),
        ("artifact", "{T}: Add {C}.\nAt the beginning of your end step, transform Test."),
        ("artifact", "{T}: Scry 1. Then if it's night, transform Test."),
        ("artifact", "{T}: Add {C}{C}. Tear Test in half."),
        ("artifact", "{T}: Choose one. Activate only if it rains.\n• Draw a card.\n• Scry 1."),
        ("artifact", "{T}: Draw a card. Activate only if you control another artifact."),
        (
            "artifact",
            "Test enters with two oil counters on it.\n"
            "Remove an oil counter from Test: Add {C}. Activate only once each turn.",
        ),
        ("creature", "At the beginning of your upkeep, if you control another Rat, draw a card."),
        ("creature", "At the beginning of your upkeep, if you control six or more lands, scry 1."),
        ("creature", 'Tokens you control have "{T}: Add {R}."'),
        ("enchantment", "II — Add {G}{G}."),
        ("sorcery", "Roll a d6.\n1—3 | Draw a card.\n4—6 | Draw two cards."),
        ("sorcery", "Draw four cards. If it's your turn, end the turn."),
        ("sorcery", "Lands enter tapped this turn.\nDraw a card."),
        ("sorcery", "Test deals 1 damage to any target that was dealt damage. Draw a card."),
        (
            "sorcery",
            "You may put a land card from your hand onto the battlefield. That permanent gains "
            '"At the beginning of your end step, sacrifice this permanent."',
        ),
    ],
)
def test_magic_text_that_is_left_out(kinds, text):
    assert read_magic(kinds, text) == NOT_READ


@pytest.mark.parametrize(
    ("kinds", "text", "effect"),
    [
        (
            "land",
            "Test enters with two oil counters on it.\n{T}, Remove an oil counter from Test: Add "
            "{R}. If there are no oil counters on Test, sacrifice it.",
            "when played, then cost 0, tap this, add {R}, "
            "then cost 0, tap this, sacrifice this, add {R}",
        ),
        (
            "land",
            "When Test enters, sacrifice it unless you return an untapped Swamp you control to its "
            "owner's hand.\n{T}: Add {B}{B}.",
            "when played, makes {B}{B}, cost {B}, return 1 type:swamp",
        ),
        (
            "land",
            "Cumulative upkeep {1}\nWhen Test enters, sacrifice two lands.",
            "when played, sacrifice 2 land",
        ),
        (
            "land forest",
            "Test doesn't untap during your untap step.",
            "when played, then cost 0, tap this, add {G}",
        ),
        (
            "artifact",
            "Each land is a Plains in addition to its other land types.",
            "its cost, land also make {W}",
        ),
        (
            "creature",
            'Other Rats you control have "{T}: Add {B}."',
            "its cost, type:rat&non-called-test also make {B}",
        ),
        (
            "sorcery",
            "Search your library for a Rat or basic land card, put it into your hand.",
            "its cost, search type:rat + basic",
        ),
        (
            "creature",
            "At the beginning of your end step, exile the top two cards of your library. Until the "
            "end of your next turn, you may play them.",
            "its cost, each turn from next turn, exile 2 to play",
        ),
        (
            "artifact",
            "At the beginning of your upkeep, draw a card for each Rat you control.",
            "its cost, each turn from next turn, draw 1 for each type:rat, first in turn",
        ),
    ],
)
def test_magic_costs_and_sets(kinds, text, effect):
    assert read_magic(kinds, text).effect == effect


@pytest.mark.parametrize(
    ("kinds", "text"),
    [
        ("artifact", "{T}: Add {C}.\n{5}: Untap Test."),
        ("artifact", "{T}: Add {C}.\n{2}: Untap another target artifact."),
        ("artifact", "When Test enters or dies, draw a card."),
        ("artifact", "{T}: Add {C}.\nYou may play lands from your graveyard."),
        ("artifact", "{T}: Add {C}.\nLands you control enter untapped."),
        ("land", "{T}: Add {G}. When that mana is spent to cast a Rat, scry 2."),
        ("land", "{T}: Add {G}.\n{T}: Target creature gains firebending 1."),
        ("artifact", "{T}: Add {G}.\nWhen Test enters, you become the monarch."),
        ("creature", "Offspring {1}\nWhen Test enters, scry 1."),
        ("sorcery", "Look at the top two cards of target player's library.\nCycling {1}"),
        (
            "sorcery",
            "Exile the top card of your library. You may play it for as long as it remains exiled.",
        ),
        ("land", "{T}: Add {G}.\n{2}, {T}: Create a tapped Trinket token."),
        ("land", "Hideaway 3\n{T}: Add {G}."),
        ("instant", "Draw a card. You may repeat this process."),
        ("instant", "Add {G}{G}.\nStorm"),
        ("instant", "Shuffle your hand and graveyard into your library, then draw two cards."),
    ],
)
def test_magic_text_that_is_not_whole(kinds, text):
    assert read_magic(kinds, text).reading == "part"


def test_an_adventure_goes_to_exile():
    faces = [
        magic.Printed("Test", frozenset({"creature"}), "{5}", ""),
        magic.Printed("Trip", frozenset({"sorcery"}), "{1}", "Scry 1."),
    ]
    assert magic.read(faces, "adventure", 5).effect == "cost {1}, exile this, scry 1"


def test_an_upkeep_does_not_count_a_creature_cast_later_in_the_turn():
    deck, play = "1 Colossal Majesty, 1 Craw Wurm, 6 Forest, 1 Opt, 9 Island", "6 Forest"
    asked = {"size": 18, "draws": 1, "goal": "Opt"}
    late = in_hand(deck, hand="Craw Wurm", in_play=f"{play}, Colossal Majesty", **asked)
    early = in_hand(deck, in_play=f"{play}, Colossal Majesty, Craw Wurm", **asked)
    # Ten cards are left, and one or two of them are drawn.
    assert (late, early) == (Fraction(1, 10), Fraction(2, 10))


def test_one_creature_is_tapped_for_only_one_drum():
    deck = "2 Springleaf Drum, 1 Ornithopter, 1 Grizzly Bears, 1 Llanowar Elves, 9 Opt"
    asked = {"size": 14, "draws": 0, "in_play": "2 Springleaf Drum, Ornithopter"}
    assert in_hand(deck, "cast Llanowar Elves", hand="Llanowar Elves", **asked) == 1
    assert in_hand(deck, "cast Grizzly Bears", hand="Grizzly Bears", **asked) == 0


def test_a_land_that_must_go_untapped_gives_no_mana_first():
    asked = {"deck": "1 Karoo, 1 Plains, 1 Savannah Lions, 9 Opt", "size": 12, "draws": 0}
    asked |= {"hand": "Karoo, Savannah Lions", "in_play": "Plains"}
    assert in_hand(goal="Karoo in play", **asked) == 1
    assert in_hand(goal="Karoo in play and cast Savannah Lions", **asked) == 0


@pytest.mark.parametrize(
    ("game", "name", "said"),
    [
        ("magic", "Cavern of Souls", "creature type"),
        ("pokemon", "Lillie's Determination", "Prize"),
        ("magic", "The Birth of Meletis", "stays in play"),
        ("magic", "Mirari's Wake", "colourless"),
        ("magic", "Timetwister", "shuffled back"),
        ("pokemon", "TEF 129", "shuffled back"),
        ("magic", "Kiora's Follower", "restriction"),
        ("pokemon", "Dusk Ball", "random cards"),
        ("yugioh", "Frightfur Patchwork", "lacks the cards"),
    ],
)
def test_a_departure_is_stated(game, name, said):
    assert said in built_in(game, name).unlike


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "Draw a Rush, Taunt, and Windfury minion.",
            (
                "its cost, draw type:rush&minion, draw type:taunt&minion, "
                "draw type:windfury&minion",
                "whole",
            ),
        ),
        ("Draw a Rush, Sleepy, and Taunt minion.", NOT_READ),
        ("Draw a Mech and an Aura.", ("its cost, draw type:mech", "part")),
        (
            "Discover a card from your deck. The others get put on the bottom.",
            ("its cost, look 3, take 1, bottom rest", "whole"),
        ),
        ("Draw 2 cards. In 2 turns, they are destroyed!", NOT_READ),
        ("Draw a minion. Change its Cost to (9).", NOT_READ),
        ("Draw a spell. <b>Combo:</b> Gain 1 Armor instead.", NOT_READ),
        ("Tradeable, Temporary Gain 2 Armor.", NOT_READ),
        ("Draw a spell. <b>Outcast:</b> It costs (0).", ("its cost, draw type:spell", "part")),
        ("<b>Twinspell</b> Draw a spell.", ("its cost, draw type:spell", "part")),
    ],
)
def test_hearthstone(text, expected):
    assert hearthstone.read("spell", text) == expected


def test_a_quest_whose_reward_draws_is_not_whole():
    assert hearthstone.quest("<b>Quest:</b> Wait. <b>Reward:</b> Draw a Mech.").reading == "part"
    assert hearthstone.quest("<b>Quest:</b> Wait. <b>Reward:</b> Cut a Cost.").reading == "part"
    assert hearthstone.quest("<b>Quest:</b> Draw 9 cards. <b>Reward:</b> Bo.").reading == "whole"


def test_a_lorcana_name_is_not_found_in_a_version():
    deck = "1 Pinocchio - Star Attraction, 2 Jiminy Cricket - Pinocchio's Conscience"
    answer = deckodds.odds(deck, "type:name-pinocchio", game="lorcana", size=60, seen=1).answer
    assert answer.exact == Fraction(1, 60)
    text = "HI When you play this item, if you have a character named Bo in play, draw a card."
    assert "type:character&name-bo in" in lorcana.read("A", frozenset({"item"}), text).effect


def test_a_lorcana_ability_that_also_triggers_later_is_not_whole():
    text = "HI When you play this character and whenever he quests, draw 2 cards."
    assert lorcana.read("A", frozenset({"character"}), text) == ("its cost, draw 2", "part")


def test_pokemon():
    assert pokemon.cards("Pokémon V") == "type:v + type:vmax + type:vstar + type:v-union"
    assert pokemon.cards("Basic Pokémon V") == "type:basic&v"
    text = "Discard any Stadium card in play. Then, draw 2 cards."
    assert pokemon.trainer(frozenset({"item"}), [text]) == NOT_READ


def test_a_yugioh_card_that_sets_or_summons_from_the_deck_is_not_whole():
    spell = frozenset({"spell"})
    assert yugioh.read(spell, None, "Special Summon 1 Fish monster from your Deck.") == NOT_READ
    text = "Draw 1 card. If this card is destroyed: You can Set 1 Trap from your Deck."
    assert yugioh.read(spell, None, text) == ("draw 1", "part")


@pytest.mark.parametrize(
    ("more", "expected"),
    [
        (
            "You cannot Set cards the turn you use this card.",
            ("draw 1, not with type:trap", "whole"),
        ),
        ("At night, you can add it to your hand instead.", ("draw 1", "part")),
        ("You cannot Special Summon this turn.", ("draw 1, not with special", "whole")),
        ("You cannot Special Summon from the Extra Deck this turn.", ("draw 1", "whole")),
        ("Later: Send 1 Fish from your Deck or Extra Deck to the GY.", ("draw 1", "part")),
    ],
)
def test_what_else_a_yugioh_spell_says(more, expected):
    assert yugioh.read(frozenset({"spell"}), None, f"Draw 1 card. {more}") == expected


def test_a_card_that_is_not_of_the_archetype_in_its_name_is_not_found():
    asked = {"deck": "1 Valkyrie Dritte, 1 Element Valkyrie, 1 Valkyrie Erste, 9 Raigeki"}
    asked |= {"game": "yugioh", "size": 12, "draws": 0, "hand": "Valkyrie Dritte"}
    assert in_hand(goal="Valkyrie Erste", **asked) == 1
    assert in_hand(goal="Element Valkyrie", **asked) == 0


def test_a_spell_that_stays_keeps_its_limit_on_activation():
    text = 'Once per turn: Draw 1 card. You can only activate 1 "Test" per turn.'
    effect = yugioh.read(frozenset({"spell", "continuous"}), None, text).effect
    assert effect.startswith("once per turn as activation, each turn")


def test_pot_of_duality_forbids_a_special_summon():
    deck = "1 Pot of Duality, 1 Kashtira Fenrir, 1 Kashtira Unicorn, 1 Raigeki, 9 Dark Hole"
    asked = {"deck": deck, "game": "yugioh", "size": 13, "draws": 0}
    asked |= {"hand": "Pot of Duality, Kashtira Fenrir"}
    assert in_hand(goal="Kashtira Unicorn", **asked) == 1
    assert in_hand(goal="Raigeki", **asked) == Fraction(3, 11)
    assert in_hand(goal="Kashtira Unicorn and Raigeki", **asked) == 0


def test_a_yugioh_card_mentions_a_name_that_is_part_of_its_own():
    assert "mentions dark magician" in built_in("yugioh", "Dark Magician Girl").traits
