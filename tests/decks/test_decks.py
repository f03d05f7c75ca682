"""Inline lists, plain lists and Hearthstone's clipboard text."""

import pytest

import deckodds
from deckodds import load_deck, parse_deck


def counts(entries):
    return {card.name: copies for card, copies in entries}


def test_an_inline_list_splits_only_at_a_comma_that_a_count_follows():
    deck = parse_deck("4 (2) Elsa, Spirit of Winter, 2x Olaf,1 olaf")
    assert counts(deck.cards) == {"Elsa, Spirit of Winter": 4, "Olaf": 3}
    assert deck.cards[0].card.cost == 2


def test_only_an_inline_list_is_filled_to_the_games_size(tmp_path):
    (tmp_path / "deck.txt").write_text("4 Key\n")
    assert deckodds.deck(parse_deck("4 Key"), game="magic").answer.exact == 60
    short = deckodds.deck(tmp_path / "deck.txt", game="magic")
    assert short.answer.exact == 4
    assert "usually has 60" in short.warnings[0]
    assert load_deck(tmp_path / "deck.txt", size=50).size == 50


@pytest.mark.parametrize("start", ["\n", "Sideboard\n", "\nSIDEBOARD:\n", "SB: "])
def test_a_sideboard_stays_out_of_the_shuffle(start):
    deck = parse_deck(f"40 Bolt\n20x Mountain\n{start}3 Smash\n")
    assert (deck.size, counts(deck.zones["sideboard"])) == (60, {"Smash": 3})
    with pytest.raises(deckodds.InputError, match="sideboard"):
        deckodds.odds(deck, "Smash")


def test_a_blank_line_inside_sixty_cards_starts_no_sideboard():
    assert parse_deck("46 Bolt\n\n14 Mountain\n").size == 60


def test_skipped_lines_are_shown():
    result = deckodds.deck("4 Bolt\nsomething odd\n4 Shock")
    assert [(row["line"], row["text"]) for row in result.tables["skipped"]] == [
        (2, "something odd")
    ]


def test_clipboard_text_gives_names_costs_game_and_sideboard():
    deck = parse_deck(
        "### Band\n# Класс: Маг\n#\n# 2x (1) Чародейские стрелы\n# 1x (4) E.T.C., Band Manager\n"
        "#   1x (10) Pyroblast\n#\n"
    )
    assert [(card.cost, copies) for card, copies in deck.cards] == [(1, 2), (4, 1)]
    assert counts(deck.zones["sideboard"]) == {"Pyroblast": 1}
    assert (deck.game, deck.title) == ("hearthstone", "Band")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
def test_encodings(tmp_path, encoding):
    (tmp_path / "deck.txt").write_bytes("4 Pokégear\r\n2 Boss’s Orders\r\n".encode(encoding))
    assert counts(load_deck(tmp_path / "deck.txt").cards) == {"Pokégear": 4, "Boss’s Orders": 2}


def test_headers_and_a_title_that_begin_with_a_number_are_no_cards():
    deck = parse_deck(
        "20 LANDS\n20 Mountain\n4 CREATURES\n4 Goblin Guide\n"
        "32 INSTANTS and SORC.\n32 Bolt\n4 OTHER SPELLS\n4 Vortex\n"
    )
    assert deck.size == 60
    assert parse_deck("2024 Worlds Burn\n40 Bolt\n20 Mountain").size == 60


def test_a_deck_far_above_the_usual_size_gets_a_warning():
    assert "usually has 60" in deckodds.deck("60 Bolt\n60 Shock", game="magic").warnings[0]


def test_a_card_may_be_called_x():
    assert counts(parse_deck("4 X, 3 (2) x y, 2 Y").cards) == {"X": 4, "x y": 3, "Y": 2}
