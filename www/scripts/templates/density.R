#if imperfect
#use directions
#end
# The model is b ~ N(M beta, S R S), with S = diag(se).
model <- function(d) {
#if standardized
  M <- d$R  # standardized effects
#else
  D <- d$se  # effects per allele
#if unequal
  if (!is.null(d$n)) D <- D * sqrt(d$n)
#end
  M <- d$R * outer(D, 1 / D)
#end
#if imperfect
  e <- directions(d)
  log_determinant <- sum(log(e$values)) + determinant(crossprod(d$se * e$vectors))$modulus
#else
  e <- eigen(d$R, symmetric = TRUE)
  log_determinant <- sum(log(e$values)) + 2 * sum(log(d$se))
#end
  root <- e$vectors %*% (t(e$vectors / d$se) / sqrt(e$values))  # R^(-1/2) S^(-1) makes the errors independent
#if imperfect overlap
  first <- match(e$kept, e$twin)  # Cohorts are paired at the first of each set of twins.
  paired <- 0 * root
  paired[first, ] <- sign(d$R[cbind(first, e$kept)]) * root[e$kept, ]
  root <- paired
#end
  list(b = d$b, M = M, root = root, rank = length(e$values), log_determinant = as.numeric(log_determinant))
}
models <- lapply(cohorts, model)
ranks <- sapply(models, `[[`, "rank")
log_determinants <- sapply(models, `[[`, "log_determinant")

# A column for each cohort.
whitened <- function(beta) do.call(cbind, lapply(models, function(d) d$root %*% (d$b - d$M %*% beta)))

log_likelihood <- function(beta) {
  w <- whitened(beta)
#if overlap
  quadratic_form <- sum(solve(overlap) * crossprod(w))
  -(sum(ranks) * log(2 * pi) + sum(log_determinants) + ranks[1] * log(det(overlap)) + quadratic_form) / 2
#else
  -(sum(ranks) * log(2 * pi) + sum(log_determinants) + sum(w^2)) / 2
#end
}
