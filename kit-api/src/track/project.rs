//! Finds where on a track a point is.

use super::Track;
use glam::DVec3;
use std::ops::Range;

/// The most metres that a search from nearby passes over at once. No other stretch of a track is that close along it.
const STRIDE: f64 = 0.5;

impl Track<'_> {
    /// The metres `along`, `across` and `above` of a point.
    ///
    /// With `near`, it is the closest place that can be reached from there without moving away, so a rider
    /// stays on their own stretch where the track crosses itself. Without, the whole track is searched.
    /// Either way, the cost hardly grows with the number of points.
    pub fn project(&self, point: DVec3, near: Option<f64>) -> [f64; 3] {
        let piece = near.map_or_else(|| self.nearest_piece(point), |along| self.piece_at(self.wrap(along)));
        let nearest = self.descend(point, piece);
        let along = self.wrap(self.refine(point, nearest));
        let place = self.at(along);
        let offset = point - place.position;
        [along, offset.dot(place.right), offset.dot(place.up())]
    }

    fn nearest_piece(&self, point: DVec3) -> usize {
        self.search(point, 0..self.samples.len() - 1, (f64::INFINITY, 0)).1
    }

    /// Betters a distance and its piece, if any of `pieces` can. It halves them, and passes over a half that is too
    /// short to reach nearer from its middle.
    fn search(&self, point: DVec3, pieces: Range<usize>, best: (f64, usize)) -> (f64, usize) {
        if pieces.len() == 1 {
            let found = (self.distance_to_chord(point, pieces.start), pieces.start);
            return if found < best { found } else { best };
        }
        let middle = pieces.start.midpoint(pieces.end);
        let mut halves = [pieces.start..middle, middle..pieces.end].map(|half| {
            let [first, centre, last] =
                [half.start, half.start.midpoint(half.end), half.end].map(|sample| &self.samples[sample]);
            let reach = (centre.along - first.along).max(last.along - centre.along);
            (centre.position.distance(point) - reach, half)
        });
        if halves[1].0 < halves[0].0 {
            halves.reverse();
        }
        halves.into_iter().fold(
            best,
            |best, (nearest, half)| {
                if nearest > best.0 { best } else { self.search(point, half, best) }
            },
        )
    }

    /// Chords are measured, since the nearest sample may lie on another stretch whose points are closer together.
    fn distance_to_chord(&self, point: DVec3, piece: usize) -> f64 {
        let start = self.samples[piece].position;
        let (offset, chord) = (point - start, self.samples[piece + 1].position - start);
        let share = offset.dot(chord) / chord.length_squared().max(f64::MIN_POSITIVE);
        offset.distance(chord * share.clamp(0.0, 1.0))
    }

    fn gap(&self, point: DVec3, sample: usize) -> f64 {
        self.samples[sample].position.distance_squared(point)
    }

    /// The samples that many before and after one. A closed track's last sample is its first.
    fn neighbours(&self, sample: usize, stride: usize) -> [usize; 2] {
        let last = self.samples.len() - 1;
        if self.closed {
            [(sample + last - stride % last) % last, (sample + stride) % last]
        } else {
            [sample.saturating_sub(stride), last.min(sample + stride)]
        }
    }

    /// Walks nearer for as long as it can. Its stride grows over samples that lie close together.
    fn descend(&self, point: DVec3, mut sample: usize) -> usize {
        let mut stride = 1;
        loop {
            let [before, after] = self.neighbours(sample, stride);
            let next = if self.gap(point, before) < self.gap(point, after) { before } else { after };
            let metres = (self.samples[next].along - self.samples[sample].along).abs();
            if self.gap(point, next) < self.gap(point, sample) && (stride == 1 || metres <= STRIDE) {
                (sample, stride) = (next, stride * 2);
            } else if stride > 1 {
                stride /= 2;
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
        let neighbour = self.neighbours(sample, 1)[usize::from(ahead > 0.0)];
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
