"""Email addresses: `shapes` finds them, and `faults` judges them by the lists in `domains`."""
