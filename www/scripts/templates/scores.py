#use statistics
#if imperfect inverts
#use directions
#end
m = len(variants)
w = np.ones(m)
#if own_weights
w = w * own_weights
#end
#if beta_shape
w = w * stats.beta.pdf(maf, *beta_shape)
#end
#if to_minor
w = w * to_minor  # -1 where the effect allele is the major one
#end

#if imperfect
def scores(repair):
#else
def scores():
#end
    """The weighted scores s, and their covariance A, summed over the cohorts."""
    s, A = np.zeros(m), np.zeros((m, m))
    for d in cohorts:
        by, z, R = w[d.at] / score_se(d), d.b / score_se(d), d.R
#if imperfect
        z, R = repair(d, z)
#end
        s[d.at] += by * z
        A[np.ix_(d.at, d.at)] += np.outer(by, by) * R
    return Record(s=s, A=A)

#if imperfect
def clip(d, z):
    """Rounding can leave the LD with negative eigenvalues, which are set to zero."""
    values, vectors = np.linalg.eigh(d.R)
    return z, vectors * values.clip(0) @ vectors.T

region = scores(clip)
#if inverts

def project(d, z):
    """The tests that invert the LD keep to the directions that it supports."""
    e = directions(d)
    U = np.sign(d.R[range(len(z)), e.twin])[:, None] * e.vectors[e.twin]
    return U @ (e.vectors.T @ z), U * e.values @ U.T

projected = scores(project)
#end
#else
region = scores()
#end
#if burden|skat|mlr|pca|flm|custom|acatO|vt

def transformed(of, C):
    """The scores of the columns of C. A column that cancels is left with no variance."""
    A = C.T @ of.A @ C
    varies = np.diag(A) > 1e-12 * (np.diag(of.A) @ C**2)
    return Record(s=C.T @ of.s, A=A * np.outer(varies, varies))
#end
