"""What all lessons share: their order, the presets, links and lesson files."""
