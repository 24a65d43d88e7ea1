#use regression
selected <- integer(0)
seen <- list()
while (!any(vapply(seen, setequal, TRUE, selected)) && length(seen) < 200 && all(d$n > length(selected) + 2)) {
  seen <- c(seen, list(selected))
  log_p <- conditional(selected)[, "log_p"]
  if (length(selected) > 0 && collinearity < 1) {
    r <- d$R[selected, , drop = FALSE]
    log_p[colSums(r * solve(d$R[selected, selected], r)) > collinearity] <- NA
  }
  best <- which.min(signif(log_p, 11))  # On a tie, the first.
  if (!isTRUE(log_p[best] < log(threshold))) break
  selected <- c(selected, best)
  while (length(selected) > 0) {
    log_p <- joint(selected)[, "log_p"]
    if (isTRUE(all(log_p < log(threshold)))) break
    selected <- selected[-tail(order(log_p), 1)]
  }
}
if (length(selected) > 0) {
  fit <- joint(selected)
  compare("joint.estimates", fit[, "estimate"], variants[selected])
  compare("joint.se", fit[, "se"], variants[selected])
  compare("joint.p", exp(fit[, "log_p"]), variants[selected])
}
cat("\nSelected here:", toString(variants[selected]), "\nBy Sumstep:   ", toString(sumstep_selected), "\n")
