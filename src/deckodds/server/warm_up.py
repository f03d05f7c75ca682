"""Importing this loads what workers need, so that no first question is mistaken for a heavy one."""

import gc
from importlib import import_module
from pkgutil import walk_packages

import deckodds
from deckodds.commands import json as json_request

for _module in walk_packages(deckodds.__path__, "deckodds."):
    if _module.name.split(".")[1] not in ("cli", "__main__"):
        import_module(_module.name)
for _name in json_request.offered():
    json_request.request_model(_name)
deckodds.odds(deckodds.parse_deck("3 A, 2 B"), "A and B", game="yugioh", turn=2)
# Collections would otherwise walk all of this, and make each fork copy it.
gc.freeze()
