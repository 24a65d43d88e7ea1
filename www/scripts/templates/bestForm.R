#use mixture
#use simulation
# Each form's own p, and the chance of so small a least p among them.
best_form <- function(forms, statistics) {
  weights <- lapply(forms, function(B) svd(B, 0, 0)$d^2)
  each <- mapply(log_mixture_p, statistics, weights)
  limit <- function(w) {
    max(w) * uniroot(function(q) log_mixture_p(q, w / max(w)) - min(each), c(0, 2 * sum(w) / max(w) - 4 * min(each)), tol = 1e-9)$root
  }
  varies <- sapply(weights, sum) > 1e-12 * max(unlist(weights))
  c(list(each = exp(each)), any_exceeds(forms[varies], sapply(weights[varies], limit)))
}
