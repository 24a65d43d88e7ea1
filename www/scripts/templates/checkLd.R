#use statistics
#use correlation
d <- cohorts[[1]]
z <- d$b / score_se(d)
e <- eigen(correlation(d), symmetric = TRUE)

# The s of highest likelihood for z ~ N(0, (1 - s) R + s I). A grid comes first, since there can be two peaks.
variances <- function(s) (1 - s) * pmax(e$values, 0) + s
deviance <- function(log_s) sum(log(variances(exp(log_s))) + crossprod(e$vectors, z)^2 / variances(exp(log_s)))
grid <- seq(log(1e-10), 0, length.out = 241)
best <- which.min(sapply(grid, deviance))
s <- exp(optimize(deviance, grid[c(max(best - 1, 1), min(best + 1, 241))], tol = 1e-10)$minimum)
compare("mismatch", s)

P <- e$vectors %*% (t(e$vectors) / variances(s))
compare("expected", z - P %*% z / diag(P), variants)
compare("standardizedDifference", P %*% z / sqrt(diag(P)), variants)
# The list of suspects is not recomputed.
