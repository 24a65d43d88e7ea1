//! Tails of Gaussian quadratic forms, by inverting their moment generating function along a hyperbola.
//!
//! The hyperbola passes through the saddlepoint, where the integrand does not oscillate, so the trapezoid rule keeps
//! its relative error at any depth.

mod complex;
mod contour;
mod form;

pub(super) use complex::Complex;
pub(super) use contour::{Contour, Rule};
pub(super) use form::Form;
