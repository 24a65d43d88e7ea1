#use statistics
#if imperfect
#use directions
#end
d <- cohorts[[1]]
unit <- score_se(d)
z <- d$b / unit

# The regression on a set of variants, as lm() would give it on the individuals.
joint <- function(set) {
#if imperfect
  e <- directions(d, d$R, set, panel = NULL)
  G <- inverse(e)
  k <- length(e$values)
#else
  G <- solve(d$R[set, set])
  k <- length(set)
#end
#if unequal
  H <- G * outer(1 / sqrt(d$n[set]), sqrt(d$n[set]))  # Each statistic comes from its own number of people.
  estimate <- unit[set] * drop(z[set] %*% H)
  variance <- colSums(H * (correlation(d)[set, set] %*% H))
  P <- inverse(directions(d, correlation(d), set, panel = NULL))
#else
  estimate <- unit[set] * drop(G %*% z[set])
  variance <- diag(G)
  P <- G
#end
  explained <- drop(z[set] %*% P %*% z[set])
#if panel
  by_others <- pmax(explained - drop(P %*% z[set])^2 / diag(P), 0)
  variance <- variance * (1 + by_others * diag(G) / d$panel)  # The panel's error leaks the others' signal.
#end
#if sampleSize
#if imperfect
  n <- median(d$n[set[e$kept]])
#else
  n <- d$n[1]
#end
  df <- n - 1 - k
  variance <- variance * (n - 1 - explained) / df
#else
  df <- Inf
#end
#if imperfect
  estimate[!e$determined] <- variance[!e$determined] <- NA
#end
  se <- unit[set] * sqrt(variance)
  cbind(estimate, se, log_p = log(2) + pt(-abs(estimate / se), df, log.p = TRUE))
}

# Each variant beside the given ones. One in perfect LD with any of them has no estimate.
conditional <- function(given) {
  beside <- function(j) {
    if (any(abs(d$R[j, given]) >= 1 - 1e-12)) rep(NA, 3) else joint(c(given, j))[length(given) + 1, ]
  }
  t(vapply(seq_along(z), beside, c(estimate = 0, se = 0, log_p = 0)))
}
