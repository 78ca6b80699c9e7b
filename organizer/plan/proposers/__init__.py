"""The ways of sorting. Each module has `propose(situation)`, and `planner.PROPOSERS` has their order."""
