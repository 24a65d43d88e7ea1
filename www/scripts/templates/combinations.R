#if skatO|minP|vt
#use spectrum
# L, such that L %*% x has covariance A for standard normal x.
root <- function(A) with(spectrum(A), t(t(vectors) * sqrt(values)))

#end
#if skatO
#use bestForm
# SKAT-O: Q = (1 - rho) * SKAT + rho * burden, at the best rho.
L <- root(region$A)
Q <- (1 - rhos) * sum(region$s^2) + rhos * sum(region$s)^2
skat_o <- best_form(lapply(rhos, function(rho) rbind(sqrt(1 - rho) * L, sqrt(rho) * colSums(L))), Q)
compare("skatO.grid.p", skat_o$each, paste("rho", rhos))
compare("skatO.p", skat_o$p, skat_o$label)

#end
#if metaUsat
#use bestForm
# metaUSAT: omega * MLR + (1 - omega) * SKAT, at the best omega.
#if imperfect
e <- directions(cohorts[[1]])
#else
e <- eigen(region$A, symmetric = TRUE)
#end
x <- drop(crossprod(e$vectors, cohorts[[1]]$b)) / sqrt(e$values)
forms <- lapply(0:10 / 10, function(omega) diag(sqrt(omega + (1 - omega) * e$values), length(x)))
meta_usat <- best_form(forms, sapply(forms, function(B) sum((B %*% x)^2)))
compare("metaUsat.p", meta_usat$p, meta_usat$label)

#end
#if acat|acatO|simpleM
single_p <- 2 * pnorm(-abs(region$s) / sqrt(diag(region$A)))

#end
#if acat|acatO
# The Cauchy combination. Each p is capped, since a p of 1 would erase the others.
cauchy <- function(p, weights) pcauchy(weighted.mean(1 / tan(pi * pmin(p, 0.99)), weights), lower.tail = FALSE)
#if acat
#if p_values
compare("acat.p", cauchy(p_values, rep(1, m)))
#else
compare("acat.p", cauchy(single_p, diag(region$A)))
#end
#end
#if acatO
parts <- c(random_effects(matrix(1, m))$p, random_effects(diag(m))$p, cauchy(single_p, diag(region$A)))
compare("acatO.p", cauchy(parts, rep(1, 3)))
#end

#end
#if simpleM
# simpleM: as many tests as it takes eigenvalues of the LD to reach 99.5%.
values <- pmax(eigen(cov2cor(region$A), symmetric = TRUE)$values, 0)
tests <- which(cumsum(values) >= (0.995 - 1e-12) * sum(values))[1]
compare("simpleM.effectiveTests", tests)
compare("simpleM.p", -expm1(tests * log1p(-min(single_p))))

#end
#if minP|vt
#use simulation
# The largest standardized score, and the chance of one so large.
largest_of <- function(of) {
  varies <- diag(of$A) > 0
  z <- max(abs(of$s[varies]) / sqrt(diag(of$A)[varies]))
  L <- root(cov2cor(of$A[varies, varies, drop = FALSE]))
  c(list(statistic = z), any_exceeds(lapply(seq_len(nrow(L)), function(j) L[j, , drop = FALSE]), rep(z^2, nrow(L))))
}
#if minP
min_p <- largest_of(region)
compare("minP.statistic", min_p$statistic)
compare("minP.p", min_p$p, min_p$label)
#end
#if vt
vt <- largest_of(transformed(region, outer(maf, unique(maf), "<=") + 0))  # a burden for each cut of frequency
compare("vt.statistic", vt$statistic)
compare("vt.p", vt$p, vt$label)
#end
#end
