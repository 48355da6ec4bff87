//! The timeline in words.

use dot64_games::TICKS_PER_SECOND;

/// Returns the time at which a game that steps on every tick reaches this step, as in `1:02.50`.
pub fn step_time(step: u64) -> String {
    let hundredths = u128::from(step) * 100 / u128::from(TICKS_PER_SECOND);
    format!("{}:{:02}.{:02}", hundredths / 6000, hundredths / 100 % 60, hundredths % 100)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_time_has_minutes_seconds_and_hundredths() {
        let times = [0, 1, 59, 3750, 216_000].map(step_time);
        assert_eq!(times, ["0:00.00", "0:00.01", "0:00.98", "1:02.50", "60:00.00"]);
    }
}
