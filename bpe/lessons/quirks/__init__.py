"""Why models stumble: what tokens do to a real model's answers."""
