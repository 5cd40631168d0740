"""Scripts that write parts of the manual. Run them from the checkout, with `python -m`."""
