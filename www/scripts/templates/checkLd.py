#use statistics
#use correlation
d = cohorts[0]
z = d.b / score_se(d)
values, vectors = np.linalg.eigh(correlation(d))

# The s of highest likelihood for z ~ N(0, (1 - s) R + s I). A grid comes first, since there can be two peaks.
variances = lambda s: (1 - s) * values.clip(0) + s
deviance = lambda log_s: sum(np.log(variances(np.exp(log_s))) + (z @ vectors) ** 2 / variances(np.exp(log_s)))
grid = np.linspace(np.log(1e-10), 0, 241)
best = np.argmin([deviance(log_s) for log_s in grid])
s = np.exp(optimize.fminbound(deviance, grid[max(best - 1, 0)], grid[min(best + 1, 240)], xtol=1e-10))
compare("mismatch", s)

P = vectors / variances(s) @ vectors.T
compare("expected", z - P @ z / np.diag(P), variants)
compare("standardizedDifference", P @ z / np.sqrt(np.diag(P)), variants)
# The list of suspects is not recomputed.
