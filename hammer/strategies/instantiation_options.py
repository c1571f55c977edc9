"""The options of the instantiation engine. It runs in Python, so the native table lacks them.

A row is as in `_prover.option_table`: name, default, range, choices or samples, and help.
"""

_Value = bool | int | float | str

ROWS: list[tuple[str, _Value, tuple[float, float] | None, list[_Value], str]] = [
    (
        "triggers",
        "smallest",
        None,
        ["smallest", "largest", "all"],
        "Instantiation matches the smallest or the largest terms that have all of a clause's "
        "variables. With `all`, it also matches groups of terms that have them together.",
    ),
    (
        "relevancy",
        True,
        None,
        [False, True],
        "Instantiation first matches only the terms of one true literal in each ground clause.",
    ),
    (
        "conflicts_only",
        False,
        None,
        [False, True],
        "While some instance is false in the ground model, a round adds only such instances.",
    ),
    (
        "satisfied_instances",
        False,
        None,
        [False, True],
        "An instance without new terms is added even if a comparison of numbers makes it true in "
        "the ground model.",
    ),
    (
        "bound_instances",
        True,
        None,
        [False, True],
        "A numeric variable is instantiated at the bounds that its clause gives it.",
    ),
    (
        "round_instances",
        100,
        (1, 1_000_000),
        [10, 30, 100, 300, 1000],
        "A round of instantiation adds at most this many instances, and one more for every eight "
        "ground clauses.",
    ),
    (
        "generation_rounds",
        2,
        (0, 1000),
        [0, 1, 2, 4, 8],
        "Instantiation goes on to the next generation of terms after this many rounds. With 0, "
        "it does so only when the earlier ones give no instance.",
    ),
    (
        "enumeration_period",
        0,
        (0, 1000),
        [0, 0, 1, 3, 8],
        "Once in this many rounds, instantiation also tries old terms that match no trigger. "
        "It always does so when matching gives no instance, and after every five generations.",
    ),
    (
        "enumerate_goal",
        False,
        None,
        [False, True],
        "Terms are enumerated for the other clauses only if the goal's give no instance.",
    ),
    (
        "level_delay",
        0.0,
        (0, 10),
        [0.0, 0.0, 0.5, 1.0],
        "A premise's terms and instances count as this many generations later for each SInE "
        "level, up to the fourth.",
    ),
]
