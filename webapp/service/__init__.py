"""Use cases: transactions, time budgets and caches over the store and the solver."""
