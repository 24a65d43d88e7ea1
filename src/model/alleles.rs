//! Whether two sources count the same allele of a variant.

/// A variant's alleles in upper case. One that is not known is empty.
#[derive(Clone, Default, PartialEq)]
pub(crate) struct Alleles {
    pub effect: String,
    pub other: String,
}

/// How one source's alleles stand to another's.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct Agreement {
    pub is_swapped: bool,
    pub is_other_strand: bool,
}

impl Alleles {
    pub fn zip(effect: &[String], other: Option<&[String]>) -> Vec<Self> {
        let tidy = |allele: &String| allele.trim().to_ascii_uppercase();
        let pair =
            |(j, effect)| Self { effect: tidy(effect), other: other.map(|other| tidy(&other[j])).unwrap_or_default() };
        effect.iter().enumerate().map(pair).collect()
    }

    pub fn swap(&mut self) {
        std::mem::swap(&mut self.effect, &mut self.other);
    }

    pub fn is_known(&self) -> bool {
        !self.effect.is_empty()
    }

    fn on_other_strand(&self) -> Self {
        let pairing = |base| match base {
            'A' => 'T',
            'T' => 'A',
            'C' => 'G',
            'G' => 'C',
            other => other,
        };
        let read = |allele: &str| allele.chars().rev().map(pairing).collect();
        Self { effect: read(&self.effect), other: read(&self.other) }
    }

    /// A/T and C/G, which read the same on both strands.
    fn is_palindromic(&self) -> bool {
        self.is_known() && self.on_other_strand().effect == self.other
    }

    /// Whether the alleles are swapped, if they can be the same two.
    fn swapped_from(&self, target: &Self) -> Option<bool> {
        let fits = |a: &str, b: &str| a.is_empty() || b.is_empty() || a == b;
        if fits(&self.effect, &target.effect) && fits(&self.other, &target.other) {
            return Some(false);
        }
        (fits(&self.effect, &target.other) && fits(&self.other, &target.effect)).then_some(true)
    }

    pub fn agreement_with(&self, target: &Self) -> Option<Agreement> {
        if !self.is_known() || !target.is_known() {
            return Some(Agreement::default());
        }
        let direct = self.swapped_from(target).map(|is_swapped| Agreement { is_swapped, is_other_strand: false });
        let across = || self.on_other_strand().swapped_from(target);
        direct.or_else(|| across().map(|is_swapped| Agreement { is_swapped, is_other_strand: true }))
    }
}

impl std::fmt::Display for Alleles {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}{}{}", self.effect, if self.other.is_empty() { "" } else { "/" }, self.other)
    }
}

/// Compares each pair of (source, target). A variant that cannot be matched gives the reason.
pub(crate) fn compare(pairs: &[(&Alleles, &Alleles)]) -> Vec<Result<Agreement, String>> {
    let agreements: Vec<Option<Agreement>> =
        pairs.iter().map(|(source, target)| source.agreement_with(target)).collect();
    let is_strand_in_doubt = agreements.iter().flatten().any(|agreement| agreement.is_other_strand);
    let judge = |(agreement, (source, target)): (Option<Agreement>, &(&Alleles, &Alleles))| match agreement {
        None => Err(format!("alleles {source} do not match {target}")),
        Some(_)
            if is_strand_in_doubt
                && !std::ptr::eq(*source, *target)
                && (source.is_palindromic() || target.is_palindromic()) =>
        {
            Err(format!("{source} reads the same on both strands, and the strand is in doubt"))
        }
        Some(agreement) => Ok(agreement),
    };
    agreements.into_iter().zip(pairs).map(judge).collect()
}
