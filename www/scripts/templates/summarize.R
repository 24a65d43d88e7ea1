#if covariates
nuisance <- cbind(1, covariates)
#else
nuisance <- matrix(1, length(trait))
#end
X <- qr.resid(qr(nuisance), genotypes)
y <- qr.resid(qr(nuisance), trait)
#if standardize
X <- scale(X)
y <- y / sd(y)
#end

# One regression for each variant. The nuisance stays in it for its degrees of freedom.
fits <- apply(X, 2, function(x) coef(summary(lm(y ~ 0 + x + nuisance)))["x", ])
compare("cohort.estimates", fits["Estimate", ], variants)
compare("cohort.se", fits["Std. Error", ], variants)
compare("cohort.ld.0", cor(X)[1, ], variants)  # Of the LD, the first row is shown.
