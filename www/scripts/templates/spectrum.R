# The eigenvalues and eigenvectors that stand above the noise, and the coordinates that they determine.
spectrum <- function(M, noise = 0) {
  e <- eigen(M, symmetric = TRUE)
  keep <- e$values > max(noise, 1e-10 * e$values[1], -2 * min(e$values))
  list(values = e$values[keep], vectors = e$vectors[, keep, drop = FALSE],
       determined = rowSums(e$vectors[, !keep, drop = FALSE]^2) <= 0.01)
}
inverse <- function(e) e$vectors %*% (t(e$vectors) / e$values)
