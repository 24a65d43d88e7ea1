def log_mixture_p(q, weights):
    """log P(sum of weights * chi-squares on 1 df > q), by inverting the moment generating function.
    The path of integration is a ray from the saddlepoint, which keeps a small p accurate."""
    if q <= 0 or weights.max() <= 0:
        return 0.0
    q, w = q / weights.max(), weights[weights > 0] / weights.max()
    K = lambda s: -np.log(1 - 2 * w * s).sum() / 2 - s * q
    side = (0, 0.5) if q > w.sum() else (-(len(w) + 2) / q, 0)
    start = optimize.fminbound(lambda s: K(s) - np.log(abs(s)), *side, xtol=1e-12)
    step = np.exp(1j * np.pi / 3) / np.sqrt(2 * ((w / (1 - 2 * w * start)) ** 2).sum() + 1 / start**2)
    along = lambda t: (np.exp(K(start + t * step) - K(start)) * step / (start + t * step)).imag
    area = integrate.quad(along, 0, np.inf, epsabs=0, epsrel=1e-10, limit=1000)[0] / np.pi
    return K(start) + np.log(area) if start > 0 else np.log1p(np.exp(K(start)) * area)
