#use statistics
#if imperfect inverts
#use directions
#end
m <- length(variants)
w <- rep(1, m)
#if own_weights
w <- w * own_weights
#end
#if beta_shape
w <- w * dbeta(maf, beta_shape[1], beta_shape[2])
#end
#if to_minor
w <- w * to_minor  # -1 where the effect allele is the major one
#end

# The weighted scores s, and their covariance A, summed over the cohorts.
#if imperfect
scores <- function(repair) {
#else
scores <- function() {
#end
  s <- numeric(m)
  A <- matrix(0, m, m)
  for (d in cohorts) {
    by <- w[d$at] / score_se(d)
    d$z <- d$b / score_se(d)
#if imperfect
    d <- repair(d)
#end
    s[d$at] <- s[d$at] + by * d$z
    A[d$at, d$at] <- A[d$at, d$at] + outer(by, by) * d$R
  }
  list(s = s, A = A)
}
#if imperfect

# Rounding can leave the LD with negative eigenvalues, which are set to zero.
region <- scores(function(d) {
  e <- eigen(d$R, symmetric = TRUE)
  modifyList(d, list(R = e$vectors %*% (t(e$vectors) * pmax(e$values, 0))))
})
#if inverts

# The tests that invert the LD keep to the directions that it supports.
projected <- scores(function(d) {
  e <- directions(d)
  U <- sign(d$R[cbind(seq_along(d$b), e$twin)]) * e$vectors[e$twin, , drop = FALSE]
  modifyList(d, list(z = drop(U %*% crossprod(e$vectors, d$z)), R = U %*% (t(U) * e$values)))
})
#end
#else
region <- scores()
#end
#if burden|skat|mlr|pca|flm|custom|acatO|vt

# The scores of the columns of C. A column that cancels is left with no variance.
transformed <- function(of, C) {
  A <- crossprod(C, of$A %*% C)
  varies <- diag(A) > 1e-12 * colSums(C^2 * diag(of$A))
  list(s = drop(crossprod(C, of$s)), A = A * outer(varies, varies))
}
#end
