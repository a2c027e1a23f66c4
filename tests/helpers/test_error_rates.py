"""Parts of the simulations in docs/intervals.md. Each limit allows for their noise."""

import pytest

from tests.support.studies import aucs, bootstrap, findings, sampling

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("setting", bootstrap.SETTINGS, ids=str)
def test_the_bootstrap_covers_90_percent(setting):
    measured = bootstrap.coverage(*setting, count=300)
    assert measured.drop("Wilson").min() >= 0.90, measured.to_string()


@pytest.mark.parametrize("design", sampling.DESIGNS)
def test_so_do_groups_weights_and_differences(design):
    measured = sampling.coverage(design, count=200)
    assert measured.min() >= 0.885, measured.to_string()


def test_so_do_many_classes():
    assert sampling.coverage_of_classes(5, 200, 0.8, count=200).min() >= 0.9


@pytest.mark.parametrize("shape", aucs.SHAPES)
def test_the_auc_interval_covers_92_percent(shape):
    settings = [(10, 500, 0.6), (10, 10, 0.9), (50, 500, 0.9), (200, 200, 0.99)]
    assert min(aucs.coverage(*s, shape, 1000)["default"] for s in settings) >= 0.92


@pytest.mark.parametrize(
    ("positives", "auc", "other"),
    [
        (10, 0.6, "hard"),
        (10, 0.97, "narrow"),
        (20, 0.9, "decoys"),
        (100, 0.97, "decoys"),
    ],
)
@pytest.mark.parametrize("shape", ["hidden", "backwards"])
def test_equal_models_are_rarely_called_different(positives, auc, shape, other):
    size = aucs.rejections(positives, 300, (shape, auc), (other, auc), 0.5, 4000)
    assert size["default"] <= 0.075


@pytest.mark.parametrize(("better", "worse"), [(0.7, 0.6), (0.8, 0.7), (0.97, 0.9)])
def test_from_100_positives_little_power_is_lost(better, worse):
    power = aucs.rejections(100, 100, ("bells", better), ("bells", worse), 0.5, 2000)
    assert power["default"] >= power["delong"] - 0.02


@pytest.mark.parametrize("situation", findings.SITUATIONS, ids=str)
def test_findings_are_seldom_wrong(situation):
    assert findings.error_rate(situation, 200) <= 0.12
