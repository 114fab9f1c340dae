"""Postcodes: `shapes` finds them by a label or an address, and `faults` judges them by the `atlas`."""
