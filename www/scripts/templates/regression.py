#use statistics
#if imperfect
#use directions
#end
d = cohorts[0]
unit = score_se(d)
z = d.b / unit

def joint(subset):
    """The regression on a set of variants, as it would be on the individuals: rows of estimate, SE and p."""
    at = np.array(subset)
#if imperfect
    e = directions(d, d.R, at, use_panel=False)
    G, k = inverse(e), len(e.values)
#else
    G, k = np.linalg.inv(d.R[np.ix_(at, at)]), len(at)
#end
#if unequal
    H = G * np.outer(1 / np.sqrt(d.n[at]), np.sqrt(d.n[at]))  # Each statistic comes from its own number of people.
    estimate, variance = unit[at] * (z[at] @ H), np.diag(H.T @ correlation(d)[np.ix_(at, at)] @ H)
    P = inverse(directions(d, correlation(d), at, use_panel=False))
#else
    estimate, variance, P = unit[at] * (G @ z[at]), np.diag(G), G
#end
#if imperfect
    estimate, variance = np.where(e.determined, [estimate, variance], np.nan)
#end
    explained = z[at] @ P @ z[at]
#if panel
    by_others = (explained - (P @ z[at]) ** 2 / np.diag(P).clip(1e-300)).clip(0)
    variance = variance * (1 + by_others * np.diag(G) / d.panel)  # The panel's error leaks the others' signal.
#end
#if sampleSize
#if imperfect
    n = np.median(d.n[at[e.kept]])
#else
    n = d.n[0]
#end
    se = unit[at] * np.sqrt(variance * (n - 1 - explained) / (n - 1 - k))
    return np.column_stack([estimate, se, 2 * stats.t.sf(abs(estimate / se), n - 1 - k)])
#else
    se = unit[at] * np.sqrt(variance)
    return np.column_stack([estimate, se, 2 * stats.norm.sf(abs(estimate / se))])
#end

def conditional(given):
    """Each variant beside the given ones. One in perfect LD with any of them has no estimate."""
    is_twin = (abs(d.R[:, given]) >= 1 - 1e-12).any(1)
    return np.array([[np.nan] * 3 if is_twin[j] else joint([*given, j])[-1] for j in range(len(z))])
