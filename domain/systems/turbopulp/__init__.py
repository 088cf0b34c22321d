"""TurboPulp: six skills on a ladder of ranks, rolled on two ten-sided dice."""
