"""Mulligans: fixed rules, the best choices, and those summed up as advice."""
