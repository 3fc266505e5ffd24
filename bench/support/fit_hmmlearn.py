"""Reads returns as JSON and prints the time and the likelihood of hmmlearn's best three-state fit from 30 starts."""

import json
import sys
import time

import numpy as np
from hmmlearn.hmm import GaussianHMM

# In percent, because hmmlearn's default variance prior would swamp returns that are fractions.
returns = 100 * np.array(json.load(sys.stdin)).reshape(-1, 1)
start = time.perf_counter()
best = max(
    GaussianHMM(3, n_iter=300, tol=1e-4, random_state=seed, implementation="scaling").fit(returns).score(returns)
    for seed in range(30)
)
print(json.dumps({"ms": 1000 * (time.perf_counter() - start), "logLikelihood": best + len(returns) * np.log(100)}))
