#use statistics
#if imperfect
#use directions
#end
d = cohorts[0]
r = d.b / score_se(d) / np.sqrt(d.n - 1)
#if imperfect
e = directions(d, d.R)
r, R = e.vectors @ (e.vectors.T @ r), e.vectors * e.values @ e.vectors.T
#else
R = d.R
#end

def lasso(penalty):
    """Minimises beta' R beta / 2 - r' beta + penalty * sum(abs(beta)), one coordinate at a time."""
    beta = np.zeros(len(r))
    for _ in range(100_000):
        before = beta.copy()
        for j in np.flatnonzero(np.diag(R) > 1e-12):
            rest = r[j] - R[j] @ beta + R[j, j] * beta[j]
            beta[j] = (rest - np.clip(rest, -penalty, penalty)) / R[j, j]
        if abs(beta - before).max() < 1e-13:
            break
    return beta

def compare_beta(quantity, beta):
#if reducedRank
    """At reduced rank several beta can share the minimum. They all have the same R beta, so that is compared."""
    compare(quantity, R @ beta, [f"R beta at {name}" for name in variants], R @ sumstep[quantity])
#else
    compare(quantity, beta, variants)
#end

compare("lambdaMax", abs(r).max())
#if path
# Of the path's 50 penalties, the 25th and the last are recomputed.
compare_beta("path.24.beta", lasso(abs(r).max() * 0.01 ** (24 / 49)))
compare_beta("path.49.beta", lasso(abs(r).max() * 0.01))
#else
compare_beta("beta", lasso(penalty))
#end
