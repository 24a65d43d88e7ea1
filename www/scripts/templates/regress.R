#if firth
# Under separation glm() has no maximum to find, and prints the place where it stops.
#if glm
compare("glm.estimates", coef(suppressWarnings(glm(outcome ~ predictors, family = binomial))), terms)
#end

# Firth's penalised likelihood, at its maximum over the free coefficients. The others stay 0.
X <- cbind(1, predictors)
firth <- function(free) {
  beta <- numeric(ncol(X))
  for (round in 1:1000) {
    p <- plogis(drop(X %*% beta))
    information <- crossprod(X, p * (1 - p) * X)
    leverage <- p * (1 - p) * rowSums((X %*% solve(information)) * X)
    Z <- X[, free, drop = FALSE]
    step <- solve(crossprod(Z, p * (1 - p) * (1 + leverage) * Z), crossprod(Z, outcome - p + leverage * (0.5 - p)))
    if (max(abs(Z %*% step)) < 1e-10) break
    beta[free] <- beta[free] + step / max(1, abs(Z %*% step) / 2)
  }
  list(beta = beta, se = sqrt(diag(solve(information))),
       height = sum(dbinom(outcome, 1, p, log = TRUE)) + determinant(information)$modulus / 2)
}
best <- firth(seq_along(terms))
compare("estimates", best$beta, terms)
compare("se", best$se, terms)
# With a coefficient held at 0 there can be a second, higher peak. Sumstep looks for it, and this script does not.
falls <- sapply(seq_along(terms), function(j) best$height - firth(-j)$height)
compare("p", pchisq(2 * falls, 1, lower.tail = FALSE), terms)
#else
#if logistic
fit <- glm(outcome ~ predictors, family = binomial, control = list(epsilon = 1e-12))
fit <- update(fit, start = coef(fit))  # glm() takes its standard errors from the step before its last.
#else
fit <- lm(outcome ~ predictors)
#end
compare("estimates", coef(fit), terms)
compare("se", coef(summary(fit))[, 2], terms)
compare("p", coef(summary(fit))[, 4], terms)
#end
