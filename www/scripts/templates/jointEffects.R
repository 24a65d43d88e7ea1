#use regression
compare("marginal.p", exp(conditional(integer(0))[, "log_p"]), variants)
#if given
fit <- conditional(given)
compare("conditional.estimates", fit[, "estimate"], variants)
compare("conditional.se", fit[, "se"], variants)
compare("conditional.p", exp(fit[, "log_p"]), variants)
#else
fit <- joint(seq_along(z))
compare("joint.estimates", fit[, "estimate"], variants)
compare("joint.se", fit[, "se"], variants)
compare("joint.p", exp(fit[, "log_p"]), variants)
#end
