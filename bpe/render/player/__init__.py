"""The player: the frames that Python draws, and the script that steps through them."""
