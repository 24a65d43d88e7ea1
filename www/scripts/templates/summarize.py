#if covariates
nuisance = np.column_stack([np.ones(len(trait)), covariates])
#else
nuisance = np.ones((len(trait), 1))
#end
residual = lambda values: values - nuisance @ np.linalg.lstsq(nuisance, values, rcond=None)[0]
X, y = residual(genotypes), residual(trait)
#if standardize
X, y = X / X.std(0), y / y.std()
#end

# One regression for each variant.
estimates = y @ X / (X**2).sum(0)
variances = ((y[:, None] - X * estimates) ** 2).sum(0) / (len(y) - nuisance.shape[1] - 1)
compare("cohort.estimates", estimates, variants)
compare("cohort.se", np.sqrt(variances / (X**2).sum(0)), variants)
compare("cohort.ld.0", np.atleast_2d(np.corrcoef(X.T))[0], variants)  # Of the LD, the first row is shown.
