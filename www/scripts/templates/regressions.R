#if burden|skat|acatO|customRandom
#use mixture
# Random effects: Q is a mixture of chi-squares.
random_effects <- function(C) {
  of <- transformed(region, C)
  list(statistic = sum(of$s^2), p = exp(log_mixture_p(sum(of$s^2), eigen(of$A, symmetric = TRUE)$values)))
}

#end
#if mlr|pca|flm|customFixed
#use equations
#if imperfect inverts
fixed_effects <- function(C, of = projected) {
#else
fixed_effects <- function(C, of = region) {
#end
  of <- transformed(of, C)
  fit <- solve_equations(of$A, of$s)
  k <- fit$rank
  if (k == 0) return(list(statistic = 0, p = 1))
#if sampleSize
  n <- median(cohorts[[1]]$n)  # One sample of known size has an F test.
  r_squared <- fit$explained / (n - 1)
  statistic <- r_squared / k / ((1 - r_squared) / (n - 1 - k))
  list(statistic = statistic, p = pf(statistic, k, n - 1 - k, lower.tail = FALSE))
#else
  list(statistic = fit$explained, p = pchisq(fit$explained, k, lower.tail = FALSE))
#end
}

#end
#if burden
burden <- random_effects(matrix(1, m))
compare("burden.statistic", burden$statistic)
#if p_values
compare("burden.p", if (sum(region$s) > 0) burden$p / 2 else 1 - burden$p / 2)  # one-sided, as the p-values are
#else
compare("burden.p", burden$p)
#end

#end
#if skat
skat <- random_effects(diag(m))
compare("skat.statistic", skat$statistic)
compare("skat.p", skat$p)

#end
#if mlr
mlr <- fixed_effects(diag(m))
compare("mlr.statistic", mlr$statistic)
compare("mlr.p", mlr$p)

#end
#if pca
# PCA: the fewest leading eigenvectors that reach the share, with any tied to the last.
e <- spectrum(region$A)
last <- e$values[which(cumsum(e$values) >= (pca_share - 1e-12) * sum(e$values))[1]]
pca <- fixed_effects(e$vectors[, e$values >= last * (1 - 1e-9), drop = FALSE], region)
compare("pca.statistic", pca$statistic)
compare("pca.p", pca$p)

#end
#if flm
#if fourier|bspline
# FLM: smooth functions of position.
x <- (positions - min(positions)) / max(diff(range(positions)), 1e-300)
#if fourier
angles <- outer(2 * pi * x, seq_len(flm_size %/% 2))
C <- cbind(1, sin(angles), cos(angles))
C[abs(C) < 1e-12] <- 0
#else
knots <- c(rep(0, flm_order - 1), seq(0, 1, length.out = flm_size - flm_order + 2), rep(1, flm_order - 1))
C <- splines::splineDesign(knots, x, flm_order)
#end
flm <- fixed_effects(C)
#else
flm <- fixed_effects(diag(m))  # With no more variants than functions, FLM is MLR.
#end
compare("flm.statistic", flm$statistic)
compare("flm.p", flm$p)

#end
#if custom
#if customRandom
custom <- random_effects(own_C)
#else
custom <- fixed_effects(own_C)
#end
compare("custom.statistic", custom$statistic)
compare("custom.p", custom$p)

#end
