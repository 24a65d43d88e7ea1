#if imperfect
#use directions
#end
def model(d):
    """The model is b ~ N(M beta, S R S), with S = diag(se)."""
#if standardized
    M = d.R  # standardized effects
#else
    D = d.se  # effects per allele
#if unequal
    if d.n is not None:
        D = D * np.sqrt(d.n)
#end
    M = d.R * np.outer(D, 1 / D)
#end
#if imperfect
    e = directions(d)
    values, vectors = e.values, e.vectors
    log_determinant = np.log(values).sum() + np.linalg.slogdet(vectors.T * d.se**2 @ vectors)[1]
#else
    values, vectors = np.linalg.eigh(d.R)
    log_determinant = np.log(values).sum() + 2 * np.log(d.se).sum()
#end
    root = vectors / np.sqrt(values) @ vectors.T / d.se  # R^(-1/2) S^(-1) makes the errors independent
#if imperfect overlap
    first = [list(e.twin).index(j) for j in e.kept]  # Cohorts are paired at the first of each set of twins.
    paired = np.zeros_like(root)
    paired[first] = np.sign(d.R[first, e.kept])[:, None] * root[e.kept]
    root = paired
#end
    return Record(b=d.b, M=M, root=root, rank=len(values), log_determinant=log_determinant)

models = [model(d) for d in cohorts]
ranks = np.array([d.rank for d in models])
log_determinants = np.array([d.log_determinant for d in models])

def whitened(beta):
    """A column for each cohort."""
    return np.column_stack([d.root @ (d.b - d.M @ beta) for d in models])

def log_likelihood(beta):
    w = whitened(beta)
#if overlap
    quadratic_form = (np.linalg.inv(overlap) * (w.T @ w)).sum()
    log_determinant = log_determinants.sum() + ranks[0] * np.linalg.slogdet(overlap)[1]
    return -(ranks.sum() * np.log(2 * np.pi) + log_determinant + quadratic_form) / 2
#else
    return -(ranks.sum() * np.log(2 * np.pi) + log_determinants.sum() + (w**2).sum()) / 2
#end
