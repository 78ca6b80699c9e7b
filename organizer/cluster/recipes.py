"""How the start is made, which depends on how many documents a group has to go on."""

from dataclasses import dataclass

# Documents a group, on average, from which groups count as large.
LARGE_GROUP = 100
# Further dimensions cost time and add little, unless there are more groups than this.
HIGHEST_RANK = 80
# Votes are repeated while that is cheap, which is also where they are least steady.
MOST_REPEATS = 5
REPEAT_BUDGET = 40_000  # documents x groups


@dataclass(frozen=True)
class Recipe:
    # No one rank or amount of smoothing suits every collection, so k-means runs on each pair and they vote.
    ranks_per_group: tuple[int, ...]
    smoothing_steps: tuple[int, ...]
    # How much more the leading eigenvectors count.
    eigenvalue_power: float
    # A group's looseness is size ** size_power / likeness ** likeness_power. Lowering the first or
    # raising the second favours leaving a large, coherent subject whole.
    size_power: float
    likeness_power: float

    def ranks(self, k: int) -> list[int]:
        return [min(multiple * k, max(HIGHEST_RANK, k)) for multiple in self.ranks_per_group]


# With few documents the later eigenvectors are mostly noise, and a few steps cross the whole graph.
FOR_SMALL_GROUPS = Recipe((1, 2, 4), (0, 2), eigenvalue_power=0.75, size_power=0.7, likeness_power=2)
FOR_LARGE_GROUPS = Recipe(
    (4,), (1, 2, 3, 4, 5, 6, 7, 8), eigenvalue_power=0.5, size_power=0.9, likeness_power=0.6
)


def recipe_for(documents: int, k: int) -> Recipe:
    return FOR_LARGE_GROUPS if documents >= LARGE_GROUP * k else FOR_SMALL_GROUPS


def repeats_for(documents: int, k: int) -> int:
    return min(max(REPEAT_BUDGET // (documents * k), 1), MOST_REPEATS)
