# Sumstep's analyses in base R, for webR. They check no input, and return only the numbers that are compared.

load_locus <- function(path, m, count, people, is_singular) {
  connection <- file(path, "rb")
  on.exit(close(connection))
  take <- function(n) readBin(connection, "double", n)
  candidate <<- take(m)
  cohorts <<- replicate(count, list(z = take(m), se = take(m), ld = matrix(take(m * m), m)), simplify = FALSE)
  n <<- people
  singular <<- is_singular
}

total <- function(parts, name) Reduce(`+`, lapply(parts, `[[`, name))

# The directions of three-decimal LD that stand above its noise.
directions <- function(ld) {
  e <- eigen(ld, symmetric = TRUE)
  kept <- e$values > max(0.0005 * sqrt(nrow(ld)), -2 * min(e$values))
  list(values = e$values[kept], vectors = e$vectors[, kept])
}

log_density <- function(cohort, u, upper = chol(cohort$ld)) {
  if (singular) {
    e <- directions(cohort$ld)
    w <- crossprod(e$vectors, u) / sqrt(e$values)
    log_det <- sum(log(e$values)) + 2 * sum(log(diag(chol(crossprod(e$vectors * cohort$se)))))
  } else {
    w <- backsolve(upper, u, transpose = TRUE)
    log_det <- 2 * sum(log(diag(upper) * cohort$se))
  }
  -(length(w) * log(2 * pi) + log_det + sum(w^2)) / 2
}

residual <- function(cohort, beta) cohort$z - cohort$ld %*% (beta / cohort$se)

likelihood <- function() sum(sapply(cohorts, function(cohort) log_density(cohort, residual(cohort, candidate))))

solve_normal <- function(information, target) {
  inverse <- chol2inv(chol(information))
  list(beta = drop(inverse %*% target), se = sqrt(diag(inverse)))
}

# `own_fit` gives a cohort's own fit and its normal equations; `residual` its u at the common effects.
common_fit <- function(own_fit, residual) {
  own <- lapply(cohorts, function(cohort) {
    upper <- chol(cohort$ld)
    c(own_fit(cohort, upper), list(upper = upper))
  })
  common <- if (length(own) == 1) own[[1]] else solve_normal(total(own, "information"), total(own, "target"))
  each <- mapply(function(cohort, fit) log_density(cohort, residual(cohort, common$beta), fit$upper), cohorts, own)
  c(common$beta[1], common$se[1], own[[1]]$se[1], sum(each))
}

fit_per_allele <- function() {
  common_fit(function(cohort, upper) {
    inverse <- chol2inv(upper)
    list(
      beta = cohort$se * drop(inverse %*% cohort$z), se = cohort$se * sqrt(diag(inverse)),
      information = if (length(cohorts) > 1) cohort$ld / tcrossprod(cohort$se), target = cohort$z / cohort$se
    )
  }, residual)
}

fit_standardized <- function() {
  common_fit(function(cohort, upper) {
    design <- backsolve(upper, cohort$ld / cohort$se, transpose = TRUE)
    information <- crossprod(design)
    target <- crossprod(design, backsolve(upper, cohort$z, transpose = TRUE))
    c(solve_normal(information, target), list(information = information, target = target))
  }, function(cohort, beta) cohort$z - cohort$ld %*% beta / cohort$se)
}

joint_effects <- function() {
  cohort <- cohorts[[1]]
  if (singular) {
    e <- directions(cohort$ld)
    solved <- drop(e$vectors %*% (crossprod(e$vectors, cohort$z) / e$values))
    inflation <- drop(e$vectors^2 %*% (1 / e$values))
    df <- n - 1 - length(e$values)
  } else {
    inverse <- chol2inv(chol(cohort$ld))
    solved <- drop(inverse %*% cohort$z)
    inflation <- diag(inverse)
    df <- n - 1 - length(solved)
  }
  explained <- sum(solved * cohort$z)
  p <- 2 * pt(-abs(solved) / sqrt(inflation * (n - 1 - explained) / df), df)
  c(explained / (n - 1), if (!singular) p[1])
}

scores <- function() {
  parts <- lapply(cohorts, function(cohort) {
    ld <- cohort$ld
    if (singular) {
      e <- eigen(ld, symmetric = TRUE)
      negative <- e$values < 0
      ld <- ld + tcrossprod(e$vectors[, negative] * rep(sqrt(-e$values[negative]), each = nrow(ld)))
    }
    list(s = cohort$z / cohort$se, a = ld / tcrossprod(cohort$se))
  })
  list(s = total(parts, "s"), a = total(parts, "a"))
}

# Base R has no exact tail for a mixture, so this is Kuonen's saddlepoint, which costs next to nothing.
skat <- function() {
  region <- scores()
  values <- pmax(eigen(region$a, symmetric = TRUE, only.values = TRUE)$values, 0)
  l <- values / values[1]
  q <- sum(region$s^2) / values[1]
  s <- uniroot(function(s) sum(l / (1 - 2 * s * l)) - q, c(-1e3, 0.5 - 1e-9), tol = 1e-10)$root
  w <- sign(s) * sqrt(2 * s * q + sum(log1p(-2 * s * l)))
  v <- s * sqrt(2 * sum((l / (1 - 2 * s * l))^2))
  c(values[1], sum(region$s^2), pnorm(w + log(v / w) / w, lower.tail = FALSE, log.p = TRUE) / log(10))
}

pca <- function() {
  region <- scores()
  e <- eigen(region$a, symmetric = TRUE)
  k <- which(cumsum(e$values) >= 0.85 * sum(e$values))[1]
  c(sum(crossprod(e$vectors[, 1:k], region$s)^2 / e$values[1:k]), k)
}

timed <- function(analysis, count) {
  start <- Sys.time()
  for (i in seq_len(count)) answer <- analysis()
  c(1000 * as.numeric(Sys.time() - start, units = "secs"), answer)
}
