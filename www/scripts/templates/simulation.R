# The chance that sum((B %*% x)^2) passes its limit for any B of the forms, x being standard normal.
# Base R has no exact method for it. This simulates, so expect agreement within a few of its standard errors.
# Each draw is stretched towards one limit and then weighted back, which reaches a small p too.
any_exceeds <- function(forms, limits) {
  set.seed(1)
  size <- ncol(forms[[1]])
  draws <- min(2e5, 1e7 %/% max(size, length(forms)))
  x <- matrix(rnorm(size * draws), size)
  aim <- sample(length(forms), draws, replace = TRUE)
  tilts <- offsets <- numeric(length(forms))
  for (i in seq_along(forms)) {
    e <- svd(forms[[i]] / norm(forms[[i]], "2"), nu = 0)
    largest <- norm(forms[[i]], "2")^2
    K <- function(s) -sum(log(1 - 2 * e$d^2 * s)) / 2
    s <- optimize(function(s) K(s) - s * limits[i] / largest, c(0, 0.5), tol = 1e-9)$minimum
    x[, aim == i] <- x[, aim == i] + e$v %*% ((1 / sqrt(1 - 2 * e$d^2 * s) - 1) * crossprod(e$v, x[, aim == i, drop = FALSE]))
    tilts[i] <- s / largest
    offsets[i] <- K(s)
  }
  Q <- do.call(rbind, lapply(forms, function(B) colSums((B %*% x)^2)))
  hits <- ifelse(colSums(Q > limits) > 0, 1 / colMeans(exp(tilts * Q - offsets)), 0)
  list(p = mean(hits), label = sprintf("simulated, SE %.2g%%", 100 * sd(hits / mean(hits)) / sqrt(draws)))
}
