def score_se(d):
    """The standard errors behind z."""
#if wald
    # Regression software prints Wald statistics; this step makes them score statistics.
    return d.se * np.sqrt(((d.b / d.se) ** 2 + d.n - 2) / (d.n - 1)) if d.wald else d.se
#else
    return d.se
#end
