# log P(sum of weights * chi-squares on 1 df > q), by inverting the moment generating function.
# The path of integration is a ray from the saddlepoint, which keeps a small p accurate.
log_mixture_p <- function(q, weights) {
  if (q <= 0 || max(weights) <= 0) return(0)
  q <- q / max(weights)
  w <- weights[weights > 0] / max(weights)
  K <- function(s) -sum(log(1 - 2 * w * s)) / 2 - s * q
  side <- if (q > sum(w)) c(0, 0.5) else c(-(length(w) + 2) / q, 0)
  start <- optimize(function(s) K(s) - log(abs(s)), side, tol = 1e-12)$minimum
  step <- exp(1i * pi / 3) / sqrt(sum(2 * (w / (1 - 2 * w * start))^2) + 1 / start^2)
  along <- Vectorize(function(t) Im(exp(K(start + t * step) - K(start)) * step / (start + t * step)))
  area <- integrate(along, 0, Inf, rel.tol = 1e-10, subdivisions = 1000)$value / pi
  if (start > 0) K(start) + log(area) else log1p(exp(K(start)) * area)
}
