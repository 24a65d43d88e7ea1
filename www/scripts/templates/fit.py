#use density
#if free
#if imperfect
#use equations
#end
def least_squares(X):
    """Once the errors are independent, the best beta is found by least squares."""
    y = np.concatenate([d.root @ d.b for d in models])
#if overlap
    mix = np.kron(np.linalg.inv(np.linalg.cholesky(overlap)), np.eye(len(variants)))
    X, y = mix @ X, mix @ y
#end
#if imperfect
    # This drops directions with under 1e-10 of the information. Sumstep keeps them where an LD has full rank.
    return solve_equations(X.T @ X, X.T @ y)
#else
    Q, triangle = np.linalg.qr(X)
    undo, along = np.linalg.inv(triangle), Q.T @ y
    return Record(x=undo @ along, se=np.linalg.norm(undo, axis=1), determined=True, explained=along @ along, rank=len(along))
#end

def everywhere(x):
    values = np.zeros(len(variants))
    values[free] = x
    return values

designs = [d.root @ d.M[:, free] for d in models]
common = least_squares(np.vstack(designs))
compare("beta", everywhere(np.where(common.determined, common.x, np.nan)), variants)
compare("se", everywhere(np.where(common.determined, common.se, np.nan)), variants)
compare("logLikelihood", log_likelihood(everywhere(common.x)))
compare("association.statistic", common.explained)
compare("association.p", stats.chi2.sf(common.explained, common.rank))
#if heterogeneity

# One beta for each cohort, against the common one.
apart = least_squares(linalg.block_diag(*designs))
Q, df = apart.explained - common.explained, apart.rank - common.rank
compare("heterogeneity.statistic", Q)
compare("heterogeneity.p", stats.chi2.sf(Q, df) if df > 0 else 1)
#end
#if randomEffects

# DerSimonian and Laird's random effects.
w = np.array([1 / d.se[0] ** 2 for d in cohorts])
tau_squared = max(0, Q - df) / (w.sum() - (w**2).sum() / w.sum())
w = 1 / (1 / w + tau_squared)
estimate = np.average([d.b[0] for d in cohorts], weights=w)
compare("randomEffects.tauSquared", tau_squared)
compare("randomEffects.estimate", estimate)
compare("randomEffects.p", 2 * stats.norm.sf(abs(estimate) * np.sqrt(w.sum())))
#end
#else
compare("logLikelihood", log_likelihood(np.zeros(len(variants))))  # No variant is free, so beta is 0.
#end
