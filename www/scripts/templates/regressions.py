#if burden|skat|acatO|customRandom
#use mixture
def random_effects(C):
    """Q is a mixture of chi-squares."""
    of = transformed(region, C)
    return Record(statistic=of.s @ of.s, p=np.exp(log_mixture_p(of.s @ of.s, np.linalg.eigvalsh(of.A))))

#end
#if mlr|pca|flm|customFixed
#use equations
#if imperfect inverts
def fixed_effects(C, of=projected):
#else
def fixed_effects(C, of=region):
#end
    of = transformed(of, C)
    fit = solve_equations(of.A, of.s)
    k = fit.rank
    if k == 0:
        return Record(statistic=0, p=1)
#if sampleSize
    n = np.median(cohorts[0].n)  # One sample of known size has an F test.
    r_squared = fit.explained / (n - 1)
    statistic = r_squared / k / ((1 - r_squared) / (n - 1 - k))
    return Record(statistic=statistic, p=stats.f.sf(statistic, k, n - 1 - k))
#else
    return Record(statistic=fit.explained, p=stats.chi2.sf(fit.explained, k))
#end

#end
#if burden
burden = random_effects(np.ones((m, 1)))
compare("burden.statistic", burden.statistic)
#if p_values
compare("burden.p", burden.p / 2 if region.s.sum() > 0 else 1 - burden.p / 2)  # one-sided, as the p-values are
#else
compare("burden.p", burden.p)
#end

#end
#if skat
skat = random_effects(np.eye(m))
compare("skat.statistic", skat.statistic)
compare("skat.p", skat.p)

#end
#if mlr
mlr = fixed_effects(np.eye(m))
compare("mlr.statistic", mlr.statistic)
compare("mlr.p", mlr.p)

#end
#if pca
# PCA: the fewest leading eigenvectors that reach the share, with any tied to the last.
e = spectrum(region.A)
descending = e.values[::-1]
last = descending[descending.cumsum() >= (pca_share - 1e-12) * descending.sum()][0]
pca = fixed_effects(e.vectors[:, e.values >= last * (1 - 1e-9)], region)
compare("pca.statistic", pca.statistic)
compare("pca.p", pca.p)

#end
#if flm
#if fourier|bspline
# FLM: smooth functions of position.
x = (positions - positions.min()) / (np.ptp(positions) or 1)
#if fourier
angles = np.outer(2 * np.pi * x, np.arange(1, flm_size // 2 + 1))
C = np.column_stack([np.ones(m), np.sin(angles), np.cos(angles)])
C[abs(C) < 1e-12] = 0
#else
knots = np.pad(np.linspace(0, 1, flm_size - flm_order + 2), flm_order - 1, mode="edge")
C = interpolate.BSpline(knots, np.eye(flm_size), flm_order - 1)(x)
#end
flm = fixed_effects(C)
#else
flm = fixed_effects(np.eye(m))  # With no more variants than functions, FLM is MLR.
#end
compare("flm.statistic", flm.statistic)
compare("flm.p", flm.p)

#end
#if custom
#if customRandom
custom = random_effects(own_C)
#else
custom = fixed_effects(own_C)
#end
compare("custom.statistic", custom.statistic)
compare("custom.p", custom.p)

#end
