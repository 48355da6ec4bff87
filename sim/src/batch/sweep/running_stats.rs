//! Computes the mean and standard deviation of a stream of numbers without storing them.

#[derive(Clone, Copy, Default)]
pub(super) struct RunningStats {
    count: f64,
    /// The mean is computed from this sum, so that the mean of whole numbers is rounded only once.
    sum: f64,
    /// The sum of the squared distances from the mean. Welford's method keeps it accurate for large
    /// values.
    squares: f64,
    running_mean: f64,
}

impl RunningStats {
    pub(super) fn add(&mut self, value: f64) {
        let distance = value - self.running_mean;
        self.count += 1.0;
        self.sum += value;
        self.running_mean += distance / self.count;
        self.squares += distance * (value - self.running_mean);
    }

    /// Returns the mean and the sample standard deviation, which is 0 for a single number.
    pub(super) fn mean_and_deviation(self) -> Option<[f64; 2]> {
        let variance = self.squares / (self.count - 1.0).max(1.0);
        (self.count > 0.0).then(|| [self.sum / self.count, variance.sqrt()])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_deviation_is_a_samples_even_among_large_numbers() {
        let of = |values: &[f64]| {
            let mut summary = RunningStats::default();
            values.iter().for_each(|&value| summary.add(value));
            summary.mean_and_deviation()
        };
        assert_eq!(of(&[1e12 + 2.0, 1e12 + 4.0, 1e12 + 6.0]), Some([1e12 + 4.0, 2.0]));
        assert_eq!((of(&[0.3]), of(&[])), (Some([0.3, 0.0]), None));
    }
}
