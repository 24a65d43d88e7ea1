def spectrum(M, noise=0):
    """The eigenvalues and eigenvectors that stand above the noise, and the coordinates that they determine."""
    values, vectors = np.linalg.eigh(M)
    keep = values > max(noise, 1e-10 * values[-1], -2 * values[0])
    return Record(values=values[keep], vectors=vectors[:, keep], determined=(vectors[:, ~keep] ** 2).sum(1) <= 0.01)

def inverse(e):
    return e.vectors / e.values @ e.vectors.T
