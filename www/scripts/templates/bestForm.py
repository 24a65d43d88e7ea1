#use mixture
#use simulation
def best_form(forms, statistics):
    """Each form's own p, and the chance of so small a least p among them."""
    weights = [linalg.svdvals(B) ** 2 for B in forms]
    each = np.array([log_mixture_p(q, w) for q, w in zip(statistics, weights)])
    def limit(w):
        excess = lambda q: log_mixture_p(q, w / w[0]) - each.min()
        return w[0] * optimize.brentq(excess, 0, 2 * w.sum() / w[0] - 4 * each.min(), xtol=1e-9)
    varying = [i for i, w in enumerate(weights) if w.sum() > 1e-12 * max(map(max, weights))]
    best = any_exceeds([forms[i] for i in varying], [limit(weights[i]) for i in varying])
    return Record(each=np.exp(each), **vars(best))
