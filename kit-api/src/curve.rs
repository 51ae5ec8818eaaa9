//! A number as a function of another.

/// Keys of an input and a result, with the inputs in rising order. Beyond the ends it holds.
///
/// As a prop it is written `[[0, 55], [1, 80]]`, and the prop's range is that of the results.
///
/// ```
/// let curve = camkit_api::Curve::new(vec![[0.0, 55.0], [1.0, 80.0]]).unwrap();
/// assert_eq!([curve.at(0.2), curve.at(7.0)], [60.0, 80.0]);
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Curve(Vec<[f64; 2]>);

impl Curve {
    /// A curve through these keys, unless there are none or their inputs do not rise.
    pub fn new(keys: Vec<[f64; 2]>) -> Option<Self> {
        (!keys.is_empty() && keys.is_sorted_by(|a, b| a[0] < b[0])).then_some(Self(keys))
    }

    /// Its keys.
    pub fn keys(&self) -> &[[f64; 2]] {
        &self.0
    }

    /// The result, on straight lines between the keys.
    #[inline]
    pub fn at(&self, input: f64) -> f64 {
        self.between(input, |_, [from, to], share| from[1] + (to[1] - from[1]) * share)
    }

    /// The result, on a cubic that never overshoots a key. It starts and ends at rest.
    pub fn smooth_at(&self, input: f64) -> f64 {
        self.between(input, |index, [from, to], share| {
            let (span, rise) = (to[0] - from[0], to[1] - from[1]);
            let [leaving, arriving] = [index, index + 1].map(|key| self.slope_at(key) * span - rise);
            from[1] + share * (rise + (1.0 - share) * (leaving * (1.0 - share) - arriving * share))
        })
    }

    /// `join` gets the index of the key before the input, that key and the next, and the share of the way between them.
    #[inline]
    fn between(&self, input: f64, join: impl FnOnce(usize, [[f64; 2]; 2], f64) -> f64) -> f64 {
        let next = self.0.partition_point(|key| key[0] <= input);
        match (self.0[next.saturating_sub(1)], self.0.get(next).filter(|_| next > 0)) {
            (from, Some(&to)) => {
                let result = join(next - 1, [from, to], (input - from[0]) / (to[0] - from[0]));
                // Rounding must not take it out of the range that its keys are in.
                result.max(from[1].min(to[1])).min(from[1].max(to[1]))
            }
            (end, None) => end[1],
        }
    }

    /// The harmonic mean of the slopes on either side. It is at most twice the lesser, which rules out overshoot.
    fn slope_at(&self, key: usize) -> f64 {
        let Some(&[before, at, after]) = key.checked_sub(1).and_then(|first| self.0.get(first..key + 2))
        else {
            return 0.0;
        };
        let [left, right] =
            [[before, at], [at, after]].map(|[from, to]| (to[1] - from[1]) / (to[0] - from[0]));
        if left * right > 0.0 { 2.0 / (left.recip() + right.recip()) } else { 0.0 }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keys_must_rise() {
        for keys in [vec![], vec![[1.0, 0.0], [1.0, 2.0]], vec![[1.0, 0.0], [0.0, 2.0]]] {
            assert_eq!(Curve::new(keys), None);
        }
    }

    #[test]
    fn a_smooth_curve_of_two_keys_eases_in_and_out() {
        let curve = Curve::new(vec![[0.0, 0.0], [4.0, 32.0]]).unwrap();
        assert_eq!(
            [-1.0, 1.0, 2.0, 3.0, 5.0].map(|input| curve.smooth_at(input)),
            [0.0, 5.0, 16.0, 27.0, 32.0]
        );
    }

    #[test]
    fn a_smooth_curve_meets_its_keys_with_no_kink_and_rises_where_they_do() {
        let curve = Curve::new(vec![[0.0, 0.0], [1.0, 0.1], [1.5, 9.0], [6.0, 10.0], [7.0, 2.0]]).unwrap();
        for &[input, result] in curve.keys() {
            let [before, at, after] = [-1e-7, 0.0, 1e-7].map(|nudge| curve.smooth_at(input + nudge));
            assert!(at == result && ((after - at) - (at - before)).abs() < 1e-10, "{input}");
        }
        assert!((0..=600).map(|step| curve.smooth_at(f64::from(step) / 100.0)).is_sorted_by(|a, b| a < b));
    }
}
