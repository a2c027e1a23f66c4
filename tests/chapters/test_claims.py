"""What the chapters say happens on average is not the luck of their seed.

Each chapter's visible cells are run again with other seeds, and each claim, written
in terms of the chapter's own variables, must still hold.
"""

import re

import pytest

from tests.support.book import ROOT, read, run_cells

CLAIMS = {
    "07-cross-validation": [
        "runs.std(axis=1).mean() > 1.3 * runs.mean(axis=1).std()",
        "on_held_out.mean(axis=1)[[0, -1]].max() < on_held_out.mean(axis=1).max()",
        "0.60 < np.mean(winners) < 0.63",
    ],
    "09-lda": [
        "separation_of(X @ [1, -1]) > 50 * separation_of(X @ [1, 1])",
        "np.mean(wrong) > 0.85 and abs(np.mean(right) - 0.5) < 0.05",
    ],
    "10-leakage": [
        "leaky > 0.95 and abs(honest - 0.5) < 0.06",
        "balanced.loc['oversampled', 'recall'] > 0.99",
        "abs(balanced.loc['undersampled', 'precision'] - 0.5) < 0.07",
        "abs(balanced.loc['as it is', 'precision'] - 0.1) < 0.05",
        "right[has_twin].mean() > right[~has_twin].mean() + 0.05",
        "known.mean() > new.mean() + 0.3",
        "drift.is_monotonic_decreasing and drift.iloc[0] > drift.iloc[2] + 0.15",
        "best > nested + 0.02 and abs(nested - 0.5) < 0.05",
    ],
    "11-uncertainty": [
        "coverage.iloc[0] < 0.88 and coverage.iloc[1:].min() > 0.95",
        "row_coverage < 0.5 and patient_coverage > 0.87",
        "by_gap < 0.05 and by_test > 0.8",
        "plain_rate > 0.4 and corrected_rate < 0.1",
    ],
    "12-calibration": [
        "grades(risks).loc['naive Bayes', 'Brier'] > y.var()",
        "max(brier_score_loss(y, r) for r in (isotonic, sigmoid)) < baseline",
        "np.ptp([effect['AUC'] for effect in effects.values()]) < 0.005",
        "np.ptp([effect['recall'] for effect in effects.values()][1:]) < 0.03",
        "claims['weighted'].mean() > 0.3",
        "abs(claims['corrected'] - claims['plain']).mean() < 0.005",
    ],
    "13-costs": [
        "mean_cost(y, risk >= 0.5) > 0.7 > mean_cost(y, risk >= threshold) + 0.1",
        "at_bank['formula, uncorrected'] > 1.7 * at_bank['accept all']",
        "at_bank['formula, corrected'] < at_bank['accept all']",
        "abs(tuned_cost - mean_cost(y, risk >= threshold)) < 0.06",
        "kept[10] < 0.5 and kept[5] > 0.9",
    ],
    "16-your-model": [
        "best_recall['forest'] > best_recall['logistic'] + 0.05",
        "forest['fpr']['low'] > 0.02",
        "shuffled['fpr'].item() < 0.7 * forest['fpr']['estimate']",
        "gaps['recall']['low'] > 0",
    ],
    "14-multiclass": ["by_hand['macro'] < by_hand['micro'] - 0.1"],
    "15-subgroups": [
        "fisher_exact(table).pvalue < 0.05",
        "blind[young & ~bad].mean() > blind[~young & ~bad].mean() + 0.04",
        "worst > 2 * true_rate",
    ],
}


def reseeded(name, seed):
    notebook = read(ROOT / "chapters" / f"{name}.ipynb")
    notebook.cells = [
        cell
        for cell in notebook.cells
        if "hide-input" not in cell.metadata.get("tags", [])
    ]
    changes = 0
    for cell in notebook.cells:
        # In make_classification the seed picks the problem, not just the sample.
        if "make_classification(" not in cell.source:
            pattern = r"(default_rng\(|random_state=)0\b"
            cell.source, count = re.subn(pattern, rf"\g<1>{seed}", cell.source)
            changes += count
    assert changes
    return notebook


@pytest.mark.parametrize(
    "seed", [1, *(pytest.param(seed, marks=pytest.mark.slow) for seed in (2, 3))]
)
@pytest.mark.parametrize("name", CLAIMS)
def test_claims_hold_with_another_seed(name, seed):
    *_, (_, _, variables) = run_cells(reseeded(name, seed))
    assert [claim for claim in CLAIMS[name] if not eval(claim, variables)] == []
