#use regression
compare("marginal.p", conditional([])[:, 2], variants)
#if given
estimates, se, p = conditional(given).T
compare("conditional.estimates", estimates, variants)
compare("conditional.se", se, variants)
compare("conditional.p", p, variants)
#else
estimates, se, p = joint(range(len(z))).T
compare("joint.estimates", estimates, variants)
compare("joint.se", se, variants)
compare("joint.p", p, variants)
#end
