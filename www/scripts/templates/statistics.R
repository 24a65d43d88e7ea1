# The standard errors behind z.
#if wald
# Regression software prints Wald statistics; this step makes them score statistics.
score_se <- function(d) if (d$wald) d$se * sqrt(((d$b / d$se)^2 + d$n - 2) / (d$n - 1)) else d$se
#else
score_se <- function(d) d$se
#end
