"""What the log adds up to: outcomes, luck, growth and the fairness of the dice."""
