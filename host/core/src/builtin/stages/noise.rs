//! The `noise` stage.

use camkit_api::prelude::*;

#[derive(Props)]
pub struct NoiseProps {
    /// The kind of shake, unless there are `layers`.
    #[prop(default = Preset::Handheld)]
    preset: Preset,
    /// A shake of your own, as layers that add up.
    layers: Vec<Layer>,
    /// Multiplies its size.
    #[prop(default = 1.0, min = 0.0, max = 1000.0)]
    amplitude: f64,
    /// Multiplies its pace.
    #[prop(default = 1.0, min = 0.0, max = 1000.0)]
    frequency: f64,
    /// Another seed gives another shake of the same kind.
    #[prop(default = 0)]
    seed: i64,
}

#[derive(Props, Clone, Copy)]
pub struct Layer {
    /// How often it changes course.
    #[prop(default = 1.0, min = 0.0, max = 1000.0, unit = "Hz")]
    frequency: f64,
    /// The most that it moves right, up and back.
    #[prop(default = [0.0, 0.0, 0.0], min = 0.0, max = 1000.0, unit = "m")]
    shift: DVec3,
    /// The most that it pitches, yaws and rolls.
    #[prop(default = [0.0, 0.0, 0.0], min = 0.0, max = 180.0, unit = "°")]
    turn: DVec3,
}

#[derive(Props, Clone, Copy)]
pub enum Preset {
    Handheld,
    Breathing,
    Running,
    Engine,
    Wind,
    Quake,
}

const fn layer(frequency: f64, shift: [f64; 3], turn: [f64; 3]) -> Layer {
    Layer { frequency, shift: DVec3::from_array(shift), turn: DVec3::from_array(turn) }
}

impl Preset {
    fn layers(self) -> [Layer; 2] {
        match self {
            Self::Handheld => {
                [layer(0.45, [0.02, 0.02, 0.01], [0.7, 0.9, 0.4]), layer(2.3, [0.0; 3], [0.12, 0.1, 0.05])]
            }
            Self::Breathing => {
                [layer(0.3, [0.0, 0.02, 0.005], [0.35, 0.1, 0.05]), layer(0.1, [0.0; 3], [0.1, 0.3, 0.1])]
            }
            Self::Running => [
                layer(3.0, [0.02, 0.07, 0.0], [1.0, 0.4, 0.5]),
                layer(1.4, [0.04, 0.0, 0.0], [0.3, 0.8, 0.9]),
            ],
            Self::Engine => [
                layer(24.0, [0.002, 0.005, 0.0], [0.08, 0.03, 0.05]),
                layer(3.0, [0.0, 0.01, 0.0], [0.1, 0.0, 0.1]),
            ],
            Self::Wind => [
                layer(0.25, [0.2, 0.1, 0.1], [0.5, 1.0, 1.2]),
                layer(4.0, [0.01, 0.01, 0.0], [0.08, 0.1, 0.1]),
            ],
            Self::Quake => [
                layer(11.0, [0.1, 0.08, 0.05], [0.8, 0.6, 0.9]),
                layer(2.0, [0.15, 0.05, 0.1], [0.4, 0.3, 1.0]),
            ],
        }
    }
}

/// The seconds in which a change of `amplitude` gets halfway.
const FADE_HALF_LIFE: f64 = 0.1;

#[derive(Default, Serialize, Deserialize)]
pub struct Noise {
    /// Seconds, each stretched by the `frequency` of its time, so that a change of that is no jump.
    clock: f64,
    amplitude: Damped<f64>,
    /// Six for each layer. They only save hashing.
    #[serde(skip)]
    curves: Vec<[Curve; 6]>,
}

impl Stage for Noise {
    type Props = NoiseProps;
    const PHASE: Phase = Phase::Noise;

    #[inline]
    fn update(&mut self, props: &NoiseProps, step: &Step, pose: Pose) -> Pose {
        self.clock += step.dt() * props.frequency;
        let preset = props.preset.layers();
        let layers = if props.layers.is_empty() { &preset[..] } else { &props.layers };
        self.curves.resize_with(layers.len(), || [Curve::new(0, 0.0); 6]);

        let (mut shift, mut turn, mut stream) = (DVec3::ZERO, DVec3::ZERO, props.seed as u64);
        for (layer, curves) in layers.iter().zip(&mut self.curves) {
            let mut next = |curve: usize| {
                stream = scramble(stream);
                curves[curve].at(stream, self.clock * layer.frequency)
            };
            shift += layer.shift * DVec3::new(next(0), next(1), next(2));
            turn += layer.turn * DVec3::new(next(3), next(4), next(5));
        }
        let amplitude = self.amplitude.ease(props.amplitude, FADE_HALF_LIFE, step);
        shake(pose, shift * amplitude, turn * amplitude)
    }
}

/// Moves a pose by metres and turns it by degrees, both in its own axes.
pub fn shake(pose: Pose, shift: DVec3, turn: DVec3) -> Pose {
    let rotation = pose.rotation * DQuat::from_scaled_axis(turn.map(f64::to_radians));
    Pose { position: pose.position + pose.rotation * shift, rotation, ..pose }
}

/// A smooth curve between −1 and 1: a cubic B-spline through a random point at each whole number.
#[derive(Clone, Copy)]
struct Curve {
    stream: u64,
    /// Each stream has knots of its own, so that the axes do not all change course together.
    lead: f64,
    /// The last knot that it passed, and its cubic from there to the next, lowest power first.
    knot: f64,
    cubic: [f64; 4],
}

impl Curve {
    #[cold]
    fn new(stream: u64, time: f64) -> Self {
        let random = |key: u64| (scramble(stream ^ scramble(key)) >> 11) as f64 / (1u64 << 52) as f64 - 1.0;
        let lead = 1.0 + random(u64::MAX);
        let [a, b, c, d] = [0, 1, 2, 3].map(|next| random(((time + lead) as u64).wrapping_add(next)) / 6.0);
        let cubic = [a + 4.0 * b + c, 3.0 * (c - a), 3.0 * (a - 2.0 * b + c), d - a + 3.0 * (b - c)];
        Self { stream, lead, knot: (time + lead).trunc(), cubic }
    }

    fn at(&mut self, stream: u64, time: f64) -> f64 {
        if stream != self.stream || !(0.0..1.0).contains(&(time + self.lead - self.knot)) {
            *self = Self::new(stream, time);
        }
        self.cubic.iter().rfold(0.0, |sum, term| sum * (time + self.lead - self.knot) + term)
    }
}

/// The SplitMix64 hash.
fn scramble(bits: u64) -> u64 {
    let bits = bits.wrapping_add(0x9e37_79b9_7f4a_7c15);
    let bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ bits >> 31
}
