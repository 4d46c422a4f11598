"""Compares tacit's classification tree with scikit-learn's, on the same splits.

    python docs/peers/cart/compare.py TABLE.csv...

Each table has a header, and its class in the last column. Run it from the top of the checkout.
"""

import csv
import json
import os
import subprocess
import sys
import tempfile
import time
import timeit
from pathlib import Path

import numpy as np
from sklearn.model_selection import train_test_split
from sklearn.tree import DecisionTreeClassifier

SPLITS = 20
REPEATS = 3


def read(path):
    with open(path, newline="") as file:
        *columns, classes = zip(*list(csv.reader(file))[1:])
    features = []
    for column in map(np.array, columns):
        try:
            features.append(column.astype(np.float32))
        except ValueError:
            features += [(column == value).astype(np.float32) for value in np.unique(column)]
    return np.column_stack(features), np.unique(classes, return_inverse=True)[1]


def compare(program, x, y, seed):
    train, test, known, truth = train_test_split(x, y, test_size=0.25, stratify=y, random_state=seed)
    train = np.asfortranarray(train)  # The layout and type that suit scikit-learn best.

    def theirs():
        return DecisionTreeClassifier(random_state=seed).fit(train, known).predict(test)

    split = {"Columns": train.T.tolist(), "Labels": known.tolist(), "Test": test.tolist(), "Repeats": REPEATS}
    ours = json.loads(subprocess.check_output([program], input=json.dumps(split).encode(), env={"GOMAXPROCS": "1"}))
    seconds = min(timeit.repeat(theirs, timer=time.process_time, number=1, repeat=REPEATS))
    return np.mean(ours["Predicted"] == truth), np.mean(theirs() == truth), ours["Fit"], ours["Sort"], seconds


with tempfile.TemporaryDirectory() as folder:
    program = os.path.join(folder, "cart")
    subprocess.check_call(["go", "build", "-o", program, "./docs/peers/cart"])
    print("| Table | Accuracy | scikit-learn | Difference (95%) | Fit and predict, ms | scikit-learn, ms | Ratio | Ratio with the one sort |")
    print("|---" * 8 + "|")
    for path in sys.argv[1:]:
        x, y = read(path)
        runs = np.array([compare(program, x, y, seed) for seed in range(SPLITS)])
        gap = runs[:, 0] - runs[:, 1]
        margin = 2.09 * gap.std(ddof=1) / SPLITS**0.5  # Student's t with 19 degrees of freedom.
        fit, sort, seconds = np.median(runs[:, 2:], axis=0)
        print(
            f"| {Path(path).stem} | {runs[:, 0].mean():.3f} | {runs[:, 1].mean():.3f} | {gap.mean():+.3f} ± {margin:.3f} "
            f"| {fit * 1e3:.2f} | {seconds * 1e3:.1f} | {seconds / fit:.1f} | {seconds / (fit + sort):.1f} |",
            flush=True,
        )
