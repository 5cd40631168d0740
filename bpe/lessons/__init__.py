"""What is taught, apart from how it is drawn: presets, exercises and the sums behind them."""
