"""A control for the learner: examples whose labels say nothing about their clauses."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from hammer.guidance.training_settings import TrainingSettings
from hammer.training.clauses.dataset import Choice, _survey
from hammer.training.clauses.examples import Array


def shuffled_survey(
    settings: TrainingSettings, problem: tuple[int, Sequence[Path]]
) -> tuple[Choice, Array]:
    """Stands in for `dataset._survey`, and shuffles the labels that it chose.

    An earlier shuffle would leak: a useful clause is in every search of its problem, so reconciling
    would give it more chances to be positive.
    """
    choice, columns = _survey(settings, problem)
    # Like problems must get different shuffles, or a model could learn the one that they share.
    random = np.random.default_rng(list(choice.shards[0].name.encode()))
    return replace(choice, positive=random.permutation(choice.positive)), columns
