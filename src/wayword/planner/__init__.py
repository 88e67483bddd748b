"""From a constraint to the shortest plan that meets it, or the reason that there is none."""

from wayword.planner.checker import satisfies
from wayword.planner.solver import Failure, GaveUp, Plan, attempt, solve

__all__ = ["Failure", "GaveUp", "Plan", "attempt", "satisfies", "solve"]
