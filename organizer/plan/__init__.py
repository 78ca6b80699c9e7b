"""Which file should go where: proposing a plan, editing it, storing it, and checking it against the disk."""
