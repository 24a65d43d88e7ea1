def any_exceeds(forms, limits):
    """The chance that sum((B @ x)**2) passes its limit for any B of the forms, x being standard normal.
    SciPy has no exact method for it. This simulates, so expect agreement within a few of its standard errors.
    Each draw is stretched towards one limit and then weighted back, which reaches a small p too."""
    random, size = np.random.default_rng(1), forms[0].shape[1]
    draws = min(200_000, 10_000_000 // max(size, len(forms)))
    x, aim = random.normal(size=(size, draws)), random.integers(len(forms), size=draws)
    tilts, offsets = np.zeros(len(forms)), np.zeros(len(forms))
    for i, B in enumerate(forms):
        _, lengths, axes = np.linalg.svd(B, full_matrices=False)
        largest, w = lengths[0] ** 2, (lengths / lengths[0]) ** 2
        K = lambda s: -np.log(1 - 2 * w * s).sum() / 2
        s = optimize.fminbound(lambda s: K(s) - s * limits[i] / largest, 0, 0.5, xtol=1e-9)
        x[:, aim == i] += axes.T * (1 / np.sqrt(1 - 2 * w * s) - 1) @ (axes @ x[:, aim == i])
        tilts[i], offsets[i] = s / largest, K(s)
    Q = np.column_stack([((B @ x) ** 2).sum(0) for B in forms])
    hits = (Q > limits).any(1) * len(forms) * np.exp(-special.logsumexp(tilts * Q - offsets, axis=1))
    return Record(p=hits.mean(), label=f"simulated, SE {100 * (hits / hits.mean()).std() / np.sqrt(draws):.2g}%")
