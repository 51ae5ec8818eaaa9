//! Finds where on a track a point is.

use super::Track;
use glam::DVec3;

impl Track<'_> {
    /// The metres `along`, `across` and `above` of a point.
    ///
    /// With `near`, it is the closest place that can be reached from there without moving away, so a rider
    /// stays on their own stretch where the track crosses itself. Without, the whole track is searched.
    pub fn project(&self, point: DVec3, near: Option<f64>) -> [f64; 3] {
        let piece = near.map_or_else(|| self.nearest_piece(point), |along| self.piece_at(self.wrap(along)));
        let nearest = self.descend(point, piece);
        let along = self.wrap(self.refine(point, nearest));
        let place = self.at(along);
        let offset = point - place.position;
        [along, offset.dot(place.right), offset.dot(place.up())]
    }

    /// Measures to chords, since the nearest sample may lie on another stretch whose points are closer together.
    fn nearest_piece(&self, point: DVec3) -> usize {
        let gaps = self.samples.windows(2).map(|ends| {
            let (offset, chord) = (point - ends[0].position, ends[1].position - ends[0].position);
            let share = offset.dot(chord) / chord.length_squared().max(f64::MIN_POSITIVE);
            offset.distance_squared(chord * share.clamp(0.0, 1.0))
        });
        gaps.enumerate().min_by(|a, b| a.1.total_cmp(&b.1)).map_or(0, |(piece, _)| piece)
    }

    fn gap(&self, point: DVec3, sample: usize) -> f64 {
        self.samples[sample].position.distance_squared(point)
    }

    /// The samples before and after one. A closed track's last sample is its first.
    fn neighbours(&self, sample: usize) -> [usize; 2] {
        let last = self.samples.len() - 1;
        if self.closed {
            [(sample + last - 1) % last, (sample + 1) % last]
        } else {
            [sample.max(1) - 1, last.min(sample + 1)]
        }
    }

    fn descend(&self, point: DVec3, mut sample: usize) -> usize {
        loop {
            let [before, after] = self.neighbours(sample);
            let next = if self.gap(point, before) < self.gap(point, after) { before } else { after };
            if self.gap(point, next) < self.gap(point, sample) {
                sample = next;
            } else {
                return sample;
            }
        }
    }

    /// Solves for the place beside `sample` at which the point is square to the centreline.
    fn refine(&self, point: DVec3, sample: usize) -> f64 {
        let ahead_of = |along: f64| {
            let place = self.at(along);
            (point - place.position).dot(place.forward)
        };
        let start = self.samples[sample].along;
        let ahead = ahead_of(start);
        let neighbour = self.neighbours(sample)[usize::from(ahead > 0.0)];
        if neighbour == sample {
            return start + ahead;
        }
        let reach = self.wrap((self.samples[neighbour].along - start) * ahead.signum()) * ahead.signum();

        // The secant method, kept within the piece.
        let (low, high) = (start.min(start + reach), start.max(start + reach));
        let (mut last, mut best) = ((start + reach, ahead_of(start + reach)), (start, ahead));
        for _ in 0..12 {
            if best.1.abs() < 1e-10 || best.1 == last.1 {
                break;
            }
            let along = (best.0 - best.1 * (best.0 - last.0) / (best.1 - last.1)).max(low).min(high);
            (last, best) = (best, (along, ahead_of(along)));
        }
        best.0
    }
}
