# The correlation of the statistics.
#if unequal
# Where n differs by variant they share only some people, so it is weaker than the LD.
correlation <- function(d) {
  if (is.null(d$n)) return(d$R)
  shared <- sqrt(outer(d$n, d$n)) / max(d$n)
  diag(shared) <- 1
  d$R * shared
}
#else
correlation <- function(d) d$R
#end
