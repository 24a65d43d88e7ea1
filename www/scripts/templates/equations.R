#use spectrum
# Solves information %*% x = target, where the information may be singular.
solve_equations <- function(information, target) {
  unit <- ifelse(diag(information) > 0, 1 / sqrt(abs(diag(information))), 0)
  e <- spectrum(information * outer(unit, unit))
  G <- inverse(e) * outer(unit, unit)
  x <- drop(G %*% target)
  list(x = x, se = sqrt(diag(G)), determined = e$determined, explained = sum(x * target), rank = length(e$values))
}
