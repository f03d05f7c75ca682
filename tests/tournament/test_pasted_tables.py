"""Standings and matchups as sites show them and as people type them."""

from fractions import Fraction

import pytest

import deckodds

STANDINGS = {
    "a site's table": "Rank\tPlayer\tMatch Record\tGame Record\tPoints\tOMW%\n"
    "1\tAnn Lee\t4-0-0\t8-1-0\t12\t62.5%\n2\tBo 99\t3-0-1\t7-2-0\t10\t60%\n"
    "3\tCy\t3-1-0\t6-3-0\t9\t50%\n4\tDi\t3-1-0\t6-4-0\t9\t45%",
    "a player who dropped": "Place\tName\tPoints\tRecord\n1\tAnn Lee\t12\t4 - 0 - 0\n"
    "2\tBo\t10\t3 - 0 - 1\n3\tCy\t9\t3 - 1 - 0\n4\tEd\t9\t3 - 1 - 0drop\n5\tDi\t9\t3 - 1 - 0",
    "a printout": "Round 4 Standings by Rank\nRank  Name     Pod  Points  OMW%  GW%\n-------\n"
    "1     Ann Lee  1    12      62    88\n2     Bo       1    10      60    70\n"
    "3     Cy       1    9       50    66\n4     Di       1    9       45    60\nPage 1 of 1",
    "a cell on each line": "1\nAnn Lee\n12\n4-0-0\n62%\n2\nBo\n10\n3-0-1\n60%\n"
    "3\nCy\n9\n3-1-0\n50%\n4\nDi\n9\n3-1-0\n45%",
    "Markdown": "| # | Player | Pts |\n|---|---|---|\n| 1 | Ann Lee | 12 |\n| 2 | Bo | 10 |\n"
    "| 3 | Cy | 9 |\n| 4 | Di | 9 |",
    "a spreadsheet": 'Name;Wins;Losses;Draws\r\n"Lee; Ann";4;0;0\r\nBo;3;0;1\r\n'
    "Cy;3;1;0\r\nDi;3;1;0\r\n;;;",
    "names in no order": "Cy: 9\nAnn Lee: 12\nDi: 9\nBo: 10",
    "points on one line": "12, 10, 9, 9",
    "records on one line": "4-0 3-0-1 3-1 3-1",
    "a summary": "1 on 12 points, 1 player at 10, 2 players on 9 pts",
    "a summary by record": "After round 4\n4-0: 1\n1x 3-0-1\n3-1 x2",
    "a summary by points": "12 points: 1\n10 x1\n9: 2 players",
    "a summary with a header": "Points\tPlayers\n12\t1\n10\t1\n9\t2",
}


@pytest.mark.parametrize("name", STANDINGS)
def test_standings(name):
    text = STANDINGS[name]
    result = deckodds.swiss(standings=text, me="ann" if "Ann" in text else "12 points", top=2)
    read = [(row["points"].exact, row["players"]) for row in result.tables["standings"]]
    assert read == [(12, 1), (10, 1), (9, 2)]
    assert "12 points" in result.title


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("1. Ann 12\n2. Bo 10\n4. Cy 9", "no player ranked 3"),
        ("1. Ann 12\n2. Bo 10\n3. Cy 9\n1. Di 12\n2. Ed 9\n3. Flo 6", "start again"),
        ("1. Ann 12\n2. Bo\n3. Cy 9", "line 2 has no points"),
        ("2 on 12 points\nsome on 9\n4 on 6 points", "line 2 has no points"),
        ("Ann 4-0 12\nBo 3-1 9\nAnn 3-1 9", "could be any of"),
        ("Name,Record,Points\nAnn,4-0,8\nBo,3-1,6", "does not fit 3 points"),
        ("Name,Points\nLee, Ann,12\nBo,9", "more cells than the header"),
    ],
)
def test_standings_that_cannot_be_trusted(text, message):
    with pytest.raises(deckodds.InputError, match=message):
        deckodds.swiss(standings=text, me="Ann", top=1)


@pytest.mark.parametrize(
    "table",
    [
        "60%, 50%; 35%, 70%",
        "60 50; 35 70",
        "0.6,1/2\n0.35,0.7",
        [[0.6, "50%"], [Fraction(7, 20), 0.7]],
        "My matchups\n\nDeck,Aggro,Combo\nMage,60%,50%\nRogue,35%,70%\n,,\n",
        ";Aggro;Combo\r\nMage;60,0 %;50,0 %\r\nRogue;35,0 %;70,0 %",
        "\tAggro\tCombo\nBig Mage\t60% (120)\t50% (88)\nX\t35% (12)\t70% (40)",
        ",Aggro,Combo,Remarks\nMage,60%,50%,checked\nRogue,35%,70%,checked",
        ",Aggro,Combo,Games,Notes\nMage,60,50,80,good\nRogue,35,70,90,bad\nAverage,47,60,85,",
        ",Aggro,Mage\nMage,60%,-\nRogue,35%,70%",
        "Big Mage: 60%, 50%; Rogue: 35%, 70%",
    ],
)
def test_matchups(table):
    rows = deckodds.lineup(matchups=table).tables["matchups"]
    read = [[100 * cell.exact for cell in list(row.values())[1:]] for row in rows]
    assert read == [[60, 50], [35, 70]]


def test_a_spreadsheets_file_keeps_its_names(tmp_path):
    path = tmp_path / "matchups.csv"
    path.write_text("\tAggro\tCombo\r\nMage\t60%\t40%\r\nVoleur é\t70%\t60%\r\n", "utf-16")
    result = deckodds.lineup(matchups=path, bans=1)
    # Each side bans the other's better deck, which leaves Mage against Aggro.
    assert result.answer.exact == Fraction(3, 5)
    assert [row["deck"] for row in result.tables["my_bans"] if row["share"].exact] == ["Combo"]
    assert [row["deck"] for row in result.tables["their_bans"]] == ["Mage", "Voleur é"]


def test_a_missing_matchup_is_not_guessed():
    with pytest.raises(deckodds.InputError, match="Mage against Combo has no win rate"):
        deckodds.lineup(matchups=",Aggro,Combo\nMage,60%,\nRogue,35%,70%")
