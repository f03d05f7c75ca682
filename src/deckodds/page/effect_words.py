"""A card's effect as the deck list shows it: for reading, and no longer in the effect language."""

import re

from deckodds.cards.text.reading import called

_TYPE = re.compile(r'type:(?:"([^"]*)"|([^\s,;]+))')
_RANGE = re.compile(r"([a-z]+)(\d+)-(\d+)")
# A card costs what it costs, and a land does what it does when it is played.
_GOES_WITHOUT_SAYING = re.compile(r"^(?:(?:its cost|when played)(?:, |$))+")
_PLAINER = {
    r" \+ ": " or ",
    r"\bthen cost 0, ": "later, ",
    r"\bthen cost\b": "later pay",
    r"\b(makes|add) any\b": r"\1 any colour",
    r"\bsearch any\b": "search for any card",
    r"\bsearch (?!for )": "search for ",
    r"\blook (?=\d)": "look at ",
    r"\b(discard|bottom|shuffle|top) rest\b": r"\1 the rest",
    r"\bextra land, extra land, extra land\b": "3 extra lands",
    r"\bextra land, extra land\b": "2 extra lands",
    r"\bonce per turn as \w+": "once per turn",
    r"\bwhenever cast\b": "whenever you cast",
}


def effect_in_words(effect: str, names: list[str]) -> str:
    """`names` are the deck's, for spelling the cards that the effect names.

    >>> effect_in_words("its cost, look 3, take 1 type:song + type:item, bottom rest", [])
    'look at 3, take 1 song or item, bottom the rest'
    >>> effect_in_words('search type:"named Branded&spell" + type:called-ash-co', ["Ash & Co"])
    'search for Branded spell or Ash & Co'
    >>> effect_in_words("fetch 2 type:basic&hp0-70; its cost; cycling {2}", [])
    'fetch 2 basic (HP up to 70); or cycling {2}'
    """
    spelled = {called(name): name for name in names}
    ways = (_GOES_WITHOUT_SAYING.sub("", way.strip()) for way in effect.split(";"))
    text = "; or ".join(filter(None, ways))
    for pattern, instead in _PLAINER.items():
        text = re.sub(pattern, instead, text)
    return _TYPE.sub(lambda found: _kind_of_card(found[1] or found[2], spelled), text)


def _kind_of_card(needs: str, spelled: dict[str, str]) -> str:
    def name(key: str) -> str:
        return spelled.get(f"called-{key}", key.replace("-", " ").title())

    kinds, remarks = list[str](), []
    for need in needs.split("&"):
        word, _, rest = need.partition("-")
        if need.startswith("named "):
            kinds.insert(0, need.removeprefix("named "))
        elif need.startswith("non-called-"):
            remarks.append(f"not {name(rest.removeprefix('called-'))}")
        elif need == "non-grows":
            remarks.append("that does not grow")
        elif word == "called":
            kinds.append(name(rest))
        elif word == "mentions":
            remarks.append(f"that mentions {name(rest)}")
        elif found := _RANGE.fullmatch(need):
            stat, low, high = found.groups()
            span = f"up to {high}" if low == "0" else low if low == high else f"{low} to {high}"
            span = f"{low} or more" if high == "99" else span
            remarks.append(f"{stat.upper() if len(stat) < 4 else stat} {span}")
        else:
            kinds.append(need)
    return " ".join(kinds or ["card"]) + (f" ({', '.join(remarks)})" if remarks else "")
