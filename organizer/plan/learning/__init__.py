"""Placing a plan's files by the user's folders, their names, and every decision so far."""

from organizer.plan.learning.learner import Learner

__all__ = ["Learner"]
