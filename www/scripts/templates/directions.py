#use spectrum
#use correlation
def directions(d, M=None, subset=None, use_panel=True):
    """The directions in which a set of variants is used. Of variants in perfect LD, that of largest n stands for its
    twins. Eigenvalues that rounding or a reference panel could have made are left out."""
    M = correlation(d) if M is None else M
    subset = np.arange(len(d.b)) if subset is None else subset
    n = np.ones(len(subset)) if d.n is None else d.n[subset]
    twin = np.argmax((abs(d.R[np.ix_(subset, subset)]) >= 1 - 1e-12) * n, axis=1)
    kept = np.array(list(dict.fromkeys(twin)))
    m = len(kept)
    rounding = 0.5 * 10.0 ** -(4 if m <= 4 else d.decimals) * np.sqrt(m) if d.decimals else 0
    sampling = np.sqrt(m / d.panel) if d.panel and use_panel else 0
    e = spectrum(M[np.ix_(subset[kept], subset[kept])], max(rounding, sampling))
    vectors, determined = np.zeros((len(subset), len(e.values))), np.zeros(len(subset), bool)
    vectors[kept], determined[kept] = e.vectors, e.determined
    return Record(values=e.values, vectors=vectors, determined=determined, twin=twin, kept=kept)
