"""Models that need no training.

function   your own function P(word | context)
table      a table of probabilities; `tidying`, `columns` and `layouts` find them in the file
mixture    a weighted sum of other models; `fitting` finds the weights
"""
