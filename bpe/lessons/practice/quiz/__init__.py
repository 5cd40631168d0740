"""Questions with worked answers, on screen and as worksheets."""
