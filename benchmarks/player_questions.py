"""Questions for the simulated player: small ones that can also be solved, and large ones."""


def ask(deck, goal, game, turn, *effects, **flags):
    return {"deck": deck, "goal": goal, "game": game, "turn": turn, "effect": effects, **flags}


ELF = "Elf: cost {G}, makes {G} from next turn"
RING = "Ring: cost 1, makes {C}{C}"
SIGNET = "Signet: cost 2, makes any"
GROWTH = "Growth: cost {1}{G}, fetch basic tapped"
CULTIVATE = "Cultivate: cost {2}{G}, fetch basic tapped, search basic"
WHISPER = "Whisper: cost 2, draw 2"
MAP = "Map: cost 1, then cost 2, search land"
SCRYING = "Scrying: cost {1}{G}, search land"
STIRRINGS = "Stirrings: cost {G}, look 5, take 1 colourless, bottom rest"
STAR = "Star: cost 1, then cost 1, add {G}, draw 1"
OPT = "Opt: cost {U}, scry 1, draw 1"
UPSTART = "Upstart: draw 1"
PROSPERITY = "Prosperity: once per turn, look 6, take 1, bottom rest"
RESEARCH = "Research: discard hand, draw 7"
TRACKING = "Tracking: cost 1, look 3, take 1, discard rest"
POKEMON = {"tag": ["basic=Basic", "supporter=Research, Iono"]}
LONDON = {"mulligan": "best", "down_to": 5}
TOWERS = {"makes": ["Mine=C", "Tower=C"]}
BOTH_TOWERS = "Mine in play and Tower in play"

SMALL = {
    "elves": ask("22 Forest, 8 Elf", "cast {2}{G}", "magic", 2, ELF, **LONDON),
    "rocks": ask("36 Forest, 1 Ring, 6 Signet", "cast {3}{G}", "commander", 3, RING, SIGNET),
    "land search": ask("14 Forest, 6 Island, 6 Growth", "cast {2}{U}{U}", "magic", 3, GROWTH),
    "two kinds of ramp": ask("22 Forest, 4 Elf, 4 Growth", "cast {5}", "magic", 3, ELF, GROWTH),
    "Cultivate": ask("22 Forest, 4 Elf, 4 Cultivate", "cast {5}", "magic", 4, ELF, CULTIVATE),
    "ramp or draw": ask("20 Forest, 4 Signet, 4 Whisper", "cast {5}", "magic", 4, SIGNET, WHISPER),
    "ritual": ask(
        "18 Swamp, 4 Ritual, 4 Necro",
        "cast Necro",
        "magic",
        2,
        "Ritual: cost {B}, add {B}{B}{B}",
        "Necro: cost {B}{B}{B}",
        **LONDON,
    ),
    "extra land": ask(
        "26 Forest, 4 Explore", "4 land in play", "magic", 3, "Explore: cost 2, extra land, draw 1"
    ),
    "tapped lands": ask(
        "10 Forest, 10 Island, 4 Gate",
        "cast {G} and cast {1}{U}",
        "magic",
        2,
        makes="Gate=GU",
        tapped="Gate",
    ),
    "fetch lands": ask(
        "8 Forest, 8 Island, 6 Wilds",
        "cast {G}{U}{U}",
        "magic",
        3,
        "Wilds: when played, fetch basic tapped",
    ),
    "Map": ask("4 Mine, 4 Tower, 10 Forest, 4 Map", BOTH_TOWERS, "magic", 3, MAP, **TOWERS),
    "Star and Scrying": ask(
        "4 Mine, 4 Tower, 4 Star, 4 Scrying", BOTH_TOWERS, "magic", 3, STAR, SCRYING, **TOWERS
    ),
    "Stirrings": ask(
        "4 Mine, 4 Tower, 10 Forest, 4 Stirrings",
        BOTH_TOWERS,
        "magic",
        3,
        STIRRINGS,
        tag="colourless=Mine, Tower, Forest",
        **TOWERS,
    ),
    "Opt": ask("20 Island, 8 Opt, 4 Key", "Key and 2 land", "magic", 3, OPT),
    "Consider": ask(
        "20 Island, 4 Consider, 4 Key", "Key", "magic", 2, "Consider: cost {U}, surveil 1, draw 1"
    ),
    "Brainstorm": ask(
        "20 Island, 4 Storm, 4 Key",
        "Key and 2 land",
        "magic",
        2,
        "Storm: cost {U}, draw 3, put back 2",
    ),
    "Preordain": ask(
        "18 Island, 4 Pre, 4 A, 4 B", "A and B", "magic", 2, "Pre: cost {U}, scry 2, draw 1"
    ),
    "two ways": ask(
        "18 Island, 4 Lorien, 4 Key",
        "Key and 3 land",
        "magic",
        3,
        "Lorien: cost 1, search Island; cost {1}{U}{U}, draw 2",
    ),
    "looting": ask(
        "18 Mountain, 4 Looting, 4 Phoenix",
        "Phoenix in discard",
        "magic",
        2,
        "Looting: cost {R}, draw 2, discard 2",
    ),
    "mill": ask(
        "18 Island, 8 Scour, 4 Phoenix",
        "Phoenix in discard",
        "magic",
        2,
        "Scour: cost {U}, mill 2, draw 1",
    ),
    "Tracking": ask("2 A, 2 B, 2 Tracking", "A and B", "hearthstone", 5, TRACKING, mulligan="best"),
    "the Coin": ask(
        "2 A, 2 Intellect, 2 Engineer",
        "A",
        "hearthstone",
        4,
        "Intellect: cost 3, draw 2",
        "Engineer: cost 2, draw 1",
        second=True,
    ),
    "Wild Growth": ask(
        "2 Big, 2 Growth, 2 Innervate",
        "cast Big",
        "hearthstone",
        4,
        "Big: cost 6",
        "Growth: cost 2, makes {C} from next turn",
        "Innervate: add {C}",
        mulligan="best",
    ),
    "tutor": ask("2 A, 6 Beast, 2 Call", "A", "hearthstone", 4, "Call: cost 2, draw A + Beast"),
    "Allure": ask(
        "3 Allure, 8 Dark, 3 Key",
        "Key",
        "yugioh",
        1,
        "Allure: if Dark in hand, draw 2, discard 1 Dark",
    ),
    "wheel": ask(
        "4 Wheel, 3 A, 3 B", "A and B", "yugioh", 1, "Wheel: once per turn, discard hand, draw 5"
    ),
    "Prosperity": ask(
        "3 A, 3 B, 3 Upstart, 3 Prosperity", "A and B", "yugioh", 1, UPSTART, PROSPERITY
    ),
    "Desires": ask(
        "3 A, 3 Desires, 2 Search",
        "2 A",
        "yugioh",
        1,
        "Desires: once per turn, exile 10, draw 2",
        "Search: search A",
    ),
    "searches": ask(
        "3 A, 3 B, 3 Field, 2 Terra, 3 Upstart",
        "A and B",
        "yugioh",
        1,
        "Field: once per turn, search A",
        "Terra: search Field",
        UPSTART,
        second=True,
    ),
    "Research": ask(
        "10 Basic, 4 Research, 4 Candy, 3 Zard",
        "Candy and Zard",
        "pokemon",
        2,
        RESEARCH,
        tag=["basic=Basic", "supporter=Research"],
    ),
    "Research or Iono": ask(
        "10 Basic, 4 Research, 4 Iono, 3 Key",
        "Key",
        "pokemon",
        1,
        RESEARCH,
        "Iono: bottom hand, draw 6",
        second=True,
        **POKEMON,
    ),
    "Ultra Ball": ask(
        "10 Basic, 4 Ultra, 2 Zard",
        "Zard and 2 Basic",
        "pokemon",
        1,
        "Ultra: discard 2, search Basic + Zard",
        tag="basic=Basic",
    ),
    "ink": ask(
        "40 Ink, 4 Key, 4 Develop",
        "cast Key",
        "lorcana",
        3,
        "Key: cost 3",
        "Develop: cost 1, look 2, take 1, bottom rest",
        tag="inkable=Ink, Develop",
    ),
    "mulligan alone": ask("4 A, 4 B, 22 land", "A and B and 2 land", "magic", 2, **LONDON),
}

TWENTY_FIVE = [
    RING,
    SIGNET,
    ELF,
    GROWTH,
    CULTIVATE,
    OPT,
    MAP,
    "Whisper: cost {1}{U}, draw 2",
    "Birds: cost {G}, makes any from next turn",
    "Stone: cost 2, makes {C}, then cost 1, tap this, sacrifice this, draw 1",
    "Talisman: cost 2, makes {G/U}",
    "Lore: cost {1}{G}, fetch Forest",
    "Elder: cost {1}{G}, then cost 0, fetch basic tapped",
    "Vegetation: cost {3}{G}, fetch 2 basic tapped",
    "Explore: cost {1}{G}, extra land, draw 1",
    "Dynamo: cost 4, makes {C}{C}{C}",
    "Petal: then cost 0, add any",
    "Preordain: cost {U}, scry 2, draw 1",
    "Storm: cost {U}, draw 3, put back 2",
    "Consider: cost {U}, surveil 1, draw 1",
    "Impulse: cost {1}{U}, look 4, take 1, bottom rest",
    "Harmonize: cost {2}{G}{G}, draw 3",
    "Study: cost {2}{U}, draw 3, discard 2",
    "Scrying: cost {1}{G}, search land",
    "Star: cost 1, then cost 1, add any, draw 1",
]
SINGLES = ", ".join(f"1 {effect.partition(':')[0]}" for effect in TWENTY_FIVE)

LARGE = {
    "Tron by turn 3, best mulligan": ask(
        "4 Mine, 4 Plant, 4 Tower, 5 Forest, 4 Map, 4 Scrying, 4 Stirrings, 8 Star",
        "Mine in play and Plant in play and Tower in play",
        "magic",
        3,
        *(MAP, SCRYING, STIRRINGS, STAR),
        mulligan="best",
        down_to=3,
        makes=["Mine=C", "Plant=C", "Tower=C"],
        tag="colourless=land, Map, Star",
    ),
    "Six mana by turn 4, six effects": ask(
        "36 land, 1 Ring, 6 Signet, 4 Elf, 4 Growth, 3 Cultivate, 6 Whisper",
        "cast {6}",
        "commander",
        4,
        *(RING, WHISPER),
        "Signet: cost 2, makes {C}",
        "Elf: cost 1, makes {C} from next turn",
        "Growth: cost 2, fetch land tapped",
        "Cultivate: cost 3, fetch land tapped, search land",
    ),
    "A Lorcana curve, best mulligan": ask(
        "8 One, 10 Two, 4 TwoU, 10 Three, 4 ThreeU, 18 Big, 6 BigU",
        "separate(One, ink) by turn 1 and separate(One, two, 2 ink) by turn 2 "
        "and separate(One, two, three, 3 ink) by turn 3",
        "lorcana",
        None,
        mulligan="best",
        tag=["ink=One, Two, Three, Big", "two=Two, TwoU", "three=Three, ThreeU"],
    ),
    "Eight mana by turn 6, 25 effects in 99 cards": ask(
        f"18 Forest, 14 Island, 5 Gate, {SINGLES}",
        "cast {5}{G}{G}{U}",
        "commander",
        6,
        *TWENTY_FIVE,
        makes="Gate=GU",
        tapped="Gate",
    ),
}
