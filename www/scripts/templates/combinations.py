#if skatO|minP|vt
#use spectrum
def root(A):
    """L, such that L @ x has covariance A for standard normal x."""
    e = spectrum(A)
    return e.vectors * np.sqrt(e.values)

#end
#if skatO
#use bestForm
# SKAT-O: Q = (1 - rho) * SKAT + rho * burden, at the best rho.
L = root(region.A)
Q = (1 - rhos) * (region.s**2).sum() + rhos * region.s.sum() ** 2
skat_o = best_form([np.vstack([np.sqrt(1 - rho) * L, np.sqrt(rho) * L.sum(0)]) for rho in rhos], Q)
compare("skatO.grid.p", skat_o.each, [f"rho {rho:g}" for rho in rhos])
compare("skatO.p", skat_o.p, [skat_o.label])

#end
#if metaUsat
#use bestForm
#use spectrum
# metaUSAT: omega * MLR + (1 - omega) * SKAT, at the best omega.
#if imperfect
e = directions(cohorts[0])
#else
e = spectrum(region.A)
#end
x = e.vectors.T @ cohorts[0].b / np.sqrt(e.values)
forms = [np.diag(np.sqrt(omega + (1 - omega) * e.values)) for omega in np.linspace(0, 1, 11)]
meta_usat = best_form(forms, [((B @ x) ** 2).sum() for B in forms])
compare("metaUsat.p", meta_usat.p, [meta_usat.label])

#end
#if acat|acatO|simpleM
single_p = 2 * stats.norm.sf(abs(region.s) / np.sqrt(np.diag(region.A)))

#end
#if acat|acatO
def cauchy(p, weights=None):
    """The Cauchy combination. Each p is capped, since a p of 1 would erase the others."""
    return np.arctan2(1, np.average(1 / np.tan(np.pi * np.minimum(p, 0.99)), weights=weights)) / np.pi

#if acat
#if p_values
compare("acat.p", cauchy(p_values))
#else
compare("acat.p", cauchy(single_p, np.diag(region.A)))
#end
#end
#if acatO
parts = [random_effects(np.ones((m, 1))).p, random_effects(np.eye(m)).p, cauchy(single_p, np.diag(region.A))]
compare("acatO.p", cauchy(parts))
#end

#end
#if simpleM|minP|vt
def to_correlation(A):
    return A / np.sqrt(np.outer(np.diag(A), np.diag(A)))

#end
#if simpleM
# simpleM: as many tests as it takes eigenvalues of the LD to reach 99.5%.
values = np.linalg.eigvalsh(to_correlation(region.A))[::-1].clip(0)
tests = 1 + np.argmax(values.cumsum() >= (0.995 - 1e-12) * values.sum())
compare("simpleM.effectiveTests", tests)
compare("simpleM.p", -np.expm1(tests * np.log1p(-single_p.min())))

#end
#if minP|vt
#use simulation
def largest_of(of):
    """The largest standardized score, and the chance of one so large."""
    varies = np.diag(of.A) > 0
    z = max(abs(of.s[varies]) / np.sqrt(np.diag(of.A)[varies]))
    L = root(to_correlation(of.A[np.ix_(varies, varies)]))
    return Record(statistic=z, **vars(any_exceeds([row[None] for row in L], [z**2] * len(L))))

#if minP
min_p = largest_of(region)
compare("minP.statistic", min_p.statistic)
compare("minP.p", min_p.p, [min_p.label])
#end
#if vt
vt = largest_of(transformed(region, 1.0 * (maf[:, None] <= np.unique(maf))))  # a burden for each cut of frequency
compare("vt.statistic", vt.statistic)
compare("vt.p", vt.p, [vt.label])
#end
#end
