"""What a kind of pack holds, for the page's sliders and its table of rarities."""

from typing import Any

from deckodds.commands.command import Context
from deckodds.commands.shared.pack_flags import read_preset


def about_pack(preset: str) -> dict[str, Any]:
    """A rarity's rate is its share of all the cards opened."""
    product = read_preset(preset, Context(files=False))
    pack = product.pack
    rarities = [
        {
            "name": rarity.name,
            "rate": float(mean / pack.size),
            "dust": rarity.dust,
            "craft": rarity.craft,
            "cards": rarity.cards,
            "copies": rarity.copies,
        }
        for rarity, mean in zip(pack.rarities, pack.per_pack, strict=True)
    ]
    return {"rarities": rarities, "size": round(pack.size), "currency": product.currency}
