#use density
#if free
#if imperfect
#use equations
#end
# Once the errors are independent, the best beta is found by least squares.
least_squares <- function(X) {
  y <- unlist(lapply(models, function(d) d$root %*% d$b))
#if overlap
  mix <- solve(t(chol(overlap))) %x% diag(length(variants))
  X <- mix %*% X
  y <- mix %*% y
#end
#if imperfect
  # This drops directions with under 1e-10 of the information. Sumstep keeps them where an LD has full rank.
  solve_equations(crossprod(X), crossprod(X, y))
#else
  q <- qr(X, tol = 0)
  list(x = drop(qr.coef(q, y)), se = sqrt(diag(chol2inv(qr.R(q)))), determined = rep(TRUE, ncol(X)),
       explained = sum(qr.fitted(q, y)^2), rank = ncol(X))
#end
}
X <- do.call(rbind, lapply(models, function(d) d$root %*% d$M[, free, drop = FALSE]))
common <- least_squares(X)
everywhere <- function(x) replace(numeric(length(variants)), free, x)
compare("beta", everywhere(ifelse(common$determined, common$x, NA)), variants)
compare("se", everywhere(ifelse(common$determined, common$se, NA)), variants)
compare("logLikelihood", log_likelihood(everywhere(common$x)))
compare("association.statistic", common$explained)
compare("association.p", pchisq(common$explained, common$rank, lower.tail = FALSE))
#if heterogeneity

# One beta for each cohort, against the common one.
cohort <- rep(seq_along(cohorts), each = length(variants))
apart <- least_squares(do.call(cbind, lapply(seq_along(cohorts), function(a) X * (cohort == a))))
Q <- apart$explained - common$explained
df <- apart$rank - common$rank
compare("heterogeneity.statistic", Q)
compare("heterogeneity.p", if (df > 0) pchisq(Q, df, lower.tail = FALSE) else 1)
#end
#if randomEffects

# DerSimonian and Laird's random effects.
w <- 1 / sapply(cohorts, `[[`, "se")^2
tau_squared <- max(0, Q - df) / (sum(w) - sum(w^2) / sum(w))
w <- 1 / (1 / w + tau_squared)
estimate <- weighted.mean(sapply(cohorts, `[[`, "b"), w)
compare("randomEffects.tauSquared", tau_squared)
compare("randomEffects.estimate", estimate)
compare("randomEffects.p", 2 * pnorm(-abs(estimate) * sqrt(sum(w))))
#end
#else
compare("logLikelihood", log_likelihood(numeric(length(variants))))  # No variant is free, so beta is 0.
#end
