"""The commands, a folder for each: `packs value` is packs_value/."""
