"""Special tokens: padding, masks, and the frame around a text."""
