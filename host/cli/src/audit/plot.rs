//! A measure over time, in as few numbers as a plot can show.

/// The most buckets that a series has.
const BUCKETS: usize = 1024;
/// The seconds in a bucket, until the run outgrows them.
const FINEST: f64 = 1.0 / 128.0;
/// A plot's own units, across and down.
pub const SIZE: [f64; 2] = [1000.0, 100.0];

/// The highest value in each bucket of time, so that no spike is lost however long the run.
pub struct Series {
    bucket_seconds: f64,
    highs: Vec<f64>,
}

impl Default for Series {
    fn default() -> Self {
        Self { bucket_seconds: FINEST, highs: Vec::new() }
    }
}

impl Series {
    /// Notes a value that held between two times.
    pub fn add(&mut self, from: f64, to: f64, value: f64) {
        while to >= self.bucket_seconds * BUCKETS as f64 {
            self.highs = self.highs.chunks(2).map(|pair| pair.iter().copied().fold(0.0, f64::max)).collect();
            self.bucket_seconds *= 2.0;
        }
        let [first, last] = [from, to].map(|time| (time / self.bucket_seconds) as usize);
        self.highs.resize(self.highs.len().max(last + 1), 0.0);
        self.highs[first..=last].iter_mut().for_each(|high| *high = high.max(value));
    }

    /// The area under it as an SVG path, in a plot that spans so many `seconds` and reaches up to `top`.
    pub fn outline(&self, seconds: f64, top: f64) -> String {
        let [width, height] = SIZE;
        let across = |index: usize| (index as f64 * self.bucket_seconds / seconds * width).min(width);
        let (mut path, mut level) = (format!("M0 {height}"), height);
        for (index, high) in self.highs.iter().chain(&[0.0]).enumerate() {
            let next = (height * (1.0 - high / top)).round();
            if std::mem::replace(&mut level, next) != next {
                path += &format!("H{:.0}V{next}", across(index));
            }
        }
        path
    }
}

/// Evenly spaced round numbers from 0 up to `most`: at most ten of them after the 0.
pub fn ticks(most: f64) -> impl Iterator<Item = f64> {
    let power = 10f64.powf((most / 10.0).log10().floor());
    let gap =
        [1.0, 2.0, 5.0].into_iter().find(|gap| gap * power * 10.0 >= most - 1e-6).unwrap_or(10.0) * power;
    (0..=10)
        .map(move |index| (f64::from(index) * gap * 1e6).round() / 1e6)
        .filter(move |tick| *tick <= most + 1e-6)
}
