//! Factorisations, distributions, tails and a seeded generator. Knows no genetics.
