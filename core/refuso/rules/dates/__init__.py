"""Dates: `shapes` finds them; `faults`, `ranges` and `conventions` judge them; `block` puts it together."""
