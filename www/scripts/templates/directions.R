#use spectrum
#use correlation
# The directions in which a set of variants is used. Of variants in perfect LD, that of largest n stands for its
# twins. Eigenvalues that rounding or a reference panel could have made are left out.
directions <- function(d, M = correlation(d), set = seq_along(d$b), panel = d$panel) {
  n <- if (is.null(d$n)) 0 * set else d$n[set]
  twin <- apply(abs(d$R[set, set, drop = FALSE]) >= 1 - 1e-12, 1, function(same) which(same)[which.max(n[same])])
  kept <- unique(twin)
  m <- length(kept)
  rounding <- if (is.null(d$decimals)) 0 else 0.5 * 10^-(if (m <= 4) 4 else d$decimals) * sqrt(m)
  e <- spectrum(M[set[kept], set[kept], drop = FALSE], max(rounding, sqrt(m / panel)))
  vectors <- matrix(0, length(set), length(e$values))
  vectors[kept, ] <- e$vectors
  list(values = e$values, vectors = vectors, determined = seq_along(set) %in% kept[e$determined], twin = twin, kept = kept)
}
