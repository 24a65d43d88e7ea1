#use statistics
#if imperfect
#use directions
#end
d <- cohorts[[1]]
r <- d$b / score_se(d) / sqrt(d$n - 1)
#if imperfect
e <- directions(d, d$R)
r <- drop(e$vectors %*% crossprod(e$vectors, r))
R <- e$vectors %*% (t(e$vectors) * e$values)
#else
R <- d$R
#end

# Minimises beta' R beta / 2 - r' beta + penalty * sum(abs(beta)), one coordinate at a time.
lasso <- function(penalty) {
  beta <- 0 * r
  for (sweep in 1:100000) {
    before <- beta
    for (j in which(diag(R) > 1e-12)) {
      rest <- r[j] - sum(R[, j] * beta) + R[j, j] * beta[j]
      beta[j] <- sign(rest) * max(abs(rest) - penalty, 0) / R[j, j]
    }
    if (max(abs(beta - before)) < 1e-13) break
  }
  beta
}

#if reducedRank
# At reduced rank several beta can share the minimum. They all have the same R beta, so that is compared.
compare_beta <- function(quantity, beta) {
  compare(quantity, R %*% beta, paste("R beta at", variants), R %*% sumstep[[quantity]])
}
#else
compare_beta <- function(quantity, beta) compare(quantity, beta, variants)
#end
compare("lambdaMax", max(abs(r)))
#if path
# Of the path's 50 penalties, the 25th and the last are recomputed.
compare_beta("path.24.beta", lasso(max(abs(r)) * 0.01^(24 / 49)))
compare_beta("path.49.beta", lasso(max(abs(r)) * 0.01))
#else
compare_beta("beta", lasso(penalty))
#end
