//! Fixed-point numbers in millionths, so that ten steps of 0.1 make exactly 1 on every machine.

const SCALE: i64 = 1_000_000;

/// A number with six decimals. A variable's value saturates at [`Fixed::CEILING`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Fixed(i64);

impl Fixed {
    pub(super) const ZERO: Self = Self(0);
    /// The smallest difference between two numbers.
    pub(super) const MILLIONTH: Self = Self(1);
    const CEILING: Self = Self::whole(1_000_000_000_000);

    pub(super) const fn whole(number: i64) -> Self {
        Self(number * SCALE)
    }

    pub(super) fn nearest(number: f64) -> Self {
        let half = if number < 0.0 { -0.5 } else { 0.5 };
        Self((number * SCALE as f64 + half) as i64).within(Self::CEILING)
    }

    pub(super) const fn from_millionths(millionths: i64) -> Self {
        Self(millionths)
    }

    pub(super) const fn millionths(self) -> i64 {
        self.0
    }

    pub(super) fn to_f64(self) -> f64 {
        self.0 as f64 / SCALE as f64
    }

    pub(super) fn within(self, limit: Self) -> Self {
        Self(self.0.clamp(-limit.0, limit.0))
    }

    pub(super) fn plus(self, other: Self) -> Self {
        Self(self.0 + other.0).within(Self::CEILING)
    }

    pub(super) fn minus(self, other: Self) -> Self {
        Self(self.0 - other.0)
    }
}

/// A sum of products that has not been rounded yet.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct WeightedSum(i128);

impl WeightedSum {
    pub(super) fn sum(products: impl IntoIterator<Item = (Fixed, Fixed)>) -> Self {
        Self(products.into_iter().map(|(a, b)| i128::from(a.0) * i128::from(b.0)).sum())
    }

    pub(super) fn truncated(self) -> Fixed {
        // A division of 128 bits is slow, so it is used only when the sum does not fit in 64.
        let ceiling = i128::from(Fixed::CEILING.0);
        Fixed(match i64::try_from(self.0) {
            Ok(sum) => sum / SCALE,
            Err(_) => (self.0 / i128::from(SCALE)).clamp(-ceiling, ceiling) as i64,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn decimals_add_up_exactly() {
        let sum = (0..10).fold(Fixed::ZERO, |sum, _| sum.plus(Fixed::nearest(0.1)));
        assert_eq!(sum, Fixed::whole(1));
        let terms = [(0.7, 3), (-0.3, 7)].map(|(a, b)| (Fixed::nearest(a), Fixed::whole(b)));
        assert_eq!(WeightedSum::sum(terms).truncated(), Fixed::ZERO);
    }

    #[test]
    fn large_results_are_exact_up_to_the_ceiling_and_stop_there() {
        let product = |a, b| WeightedSum::sum([(Fixed::whole(a), Fixed::whole(b))]).truncated();
        assert_eq!(product(-999_999, 999_999), Fixed::whole(-999_998_000_001));
        assert_eq!(product(1_000_000_000, 1_000_000_000), Fixed::CEILING);
        assert_eq!(Fixed::CEILING.plus(Fixed::CEILING), Fixed::CEILING);
    }
}
