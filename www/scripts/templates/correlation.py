def correlation(d):
    """The correlation of the statistics."""
#if unequal
    # Where n differs by variant they share only some people, so it is weaker than the LD.
    if d.n is None:
        return d.R
    shared = np.sqrt(np.outer(d.n, d.n)) / d.n.max()
    np.fill_diagonal(shared, 1)
    return d.R * shared
#else
    return d.R
#end
