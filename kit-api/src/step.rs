//! What a registration can see while it updates.

use crate::abi::{self, Job, Label};
use crate::driver::{Scene, Services, with_layers};
use crate::{
    Bounds, Contact, DebugLine, Hit, Impulse, Input, Lens, Member, Pose, Target, TargetRef, Track, TrackRef,
    Tug,
};
use glam::{DVec2, DVec3};
use std::cell::OnceCell;

/// One instance's view of one update.
///
/// Besides the update in which time passes, there may be others with a [`dt`](Self::dt) of 0: in a pause,
/// or just after a warp or an edit. Repeating one of those must change nothing.
#[derive(Clone, Copy)]
pub struct Step<'a> {
    pub(crate) scene: &'a Scene<'a>,
    pub(crate) job: &'a Job,
    pub(crate) caller: &'a Caller<'a>,
}

/// The host behind one update. All its steps share this, and pay for it only when they ask the host something.
pub(crate) struct Caller<'a> {
    host: &'a dyn Services,
    first_job: usize,
    /// The first thing that was asked which cannot be put to the host.
    fault: OnceCell<String>,
}

impl<'a> Caller<'a> {
    #[inline]
    pub(crate) fn new(host: &'a dyn Services, jobs: &[Job]) -> Self {
        Self { host, first_job: jobs.as_ptr().addr(), fault: OnceCell::new() }
    }

    /// Ends the update, which has failed if anything was refused.
    #[inline]
    pub(crate) fn finish(self) -> Result<(), String> {
        self.fault.into_inner().map_or(Ok(()), Err)
    }

    fn index_of(&self, job: &Job) -> usize {
        (std::ptr::from_ref(job).addr() - self.first_job) / size_of::<Job>()
    }
}

impl<'a> Step<'a> {
    /// The seconds that pass. Never negative.
    #[inline]
    pub fn dt(&self) -> f64 {
        self.scene.dt
    }

    /// The seconds played, at the end of this update.
    #[inline]
    pub fn time(&self) -> f64 {
        self.scene.time
    }

    /// The camera's target, the thing that a mover moves, or the target of an arbiter's channel.
    #[inline]
    pub fn target(&self) -> Option<&'a Target> {
        self.find(TargetRef(self.job.target))
    }

    /// The target that a prop or a group names, while it exists.
    #[inline]
    pub fn find(&self, target: TargetRef) -> Option<&'a Target> {
        self.scene.targets.get(target.0 as usize).filter(|target| target.is_present())
    }

    /// Every target and group, starting with the config's targets in their order.
    pub fn targets(&self) -> impl Iterator<Item = (TargetRef, &'a Target)> + use<'a> {
        (0..).map(TargetRef).zip(self.scene.targets).filter(|(_, target)| target.is_present())
    }

    /// A group's members. A single target has none.
    pub fn members(&self, group: &Target) -> &'a [Member] {
        group.members.of(self.scene.members)
    }

    /// The track that a prop or a track position names, while it exists.
    #[inline]
    pub fn track(&self, track: TrackRef) -> Option<Track<'a>> {
        Track::in_scene(self.scene.tracks, self.scene.samples, track)
    }

    /// The input of the instance's channel.
    #[inline]
    pub fn input(&self) -> Input {
        self.scene.inputs.get(self.job.channel as usize).copied().unwrap_or_default()
    }

    /// Degrees that the player looked right and up in this step, by mouse and stick together.
    #[inline]
    pub fn look(&self) -> DVec2 {
        let input = self.input();
        input.look + input.look_rate * self.dt()
    }

    /// Whether the player holds the button of that name.
    pub fn button(&self, name: &str) -> bool {
        let held = self.input().buttons;
        (0..u64::BITS)
            .zip(self.scene.buttons)
            .any(|(bit, button)| held >> bit & 1 == 1 && button.as_str() == name)
    }

    /// The state that the game has set for the instance's channel. It starts empty.
    pub fn state(&self) -> &'a str {
        self.scene.states.get(self.job.channel as usize).map_or("", Label::as_str)
    }

    /// One of the config's `[values]`, as the game has set it for the instance's channel. A 1.0 host has none.
    pub fn value(&self, name: &str) -> Option<f64> {
        self.caller.host.value(self.job.channel, name)
    }

    /// Each tug that pulls now, with its place in the world.
    pub fn tugs(&self) -> impl Iterator<Item = (DVec3, &'a Tug)> + use<'a> {
        let step = *self;
        self.scene.tugs.iter().filter_map(move |tug| Some((step.place_of(tug)?, tug)))
    }

    /// Visits each of those [tugs](Self::tugs) whose radius reaches a point. A type that is built in or linked in
    /// finds them by an index, and one in a library goes through them all.
    pub fn for_each_tug_at(&self, point: DVec3, mut visit: impl FnMut(DVec3, &'a Tug)) {
        self.caller.host.visit_tugs_at(self.scene, point.into(), &mut |index| {
            let tug = &self.scene.tugs[index];
            if let Some(place) = self.place_of(tug).filter(|place| place.distance(point) <= tug.radius) {
                visit(place, tug);
            }
        });
    }

    /// Where a tug is in the world, unless its carrier is absent.
    #[inline]
    fn place_of(&self, tug: &Tug) -> Option<DVec3> {
        let carrier = if tug.target.0 == abi::NONE { DVec3::ZERO } else { self.find(tug.target)?.position };
        Some(carrier + tug.position)
    }

    /// A tug's tags.
    pub fn tags(&self, tug: &Tug) -> impl Iterator<Item = &'a str> + use<'a> {
        tug.tags.of(self.scene.tags).iter().map(Label::as_str)
    }

    /// The recent impulses that the instance's channel feels, oldest first.
    pub fn impulses(&self) -> impl Iterator<Item = &'a Impulse> + use<'a> {
        let felt = [abi::NONE, self.job.channel];
        self.scene.impulses.iter().filter(move |impulse| felt.contains(&impulse.channel))
    }

    /// The recent impulses of every channel, oldest first.
    pub fn all_impulses(&self) -> impl Iterator<Item = &'a Impulse> + use<'a> {
        self.scene.impulses.iter()
    }

    /// Width over height of the narrowest view that draws the camera.
    #[inline]
    pub fn aspect(&self) -> f64 {
        self.job.aspect
    }

    /// The camera's lens, as configured.
    #[inline]
    pub fn lens(&self) -> Lens {
        self.job.pose.lens
    }

    /// Whether the camera is new, was on standby or last returned no pose, so that it should settle at once.
    /// An arbiter also wakes for a channel that has had no winner, as when a player joins or a stage loads.
    /// Whatever a reload has left with no state is new.
    #[inline]
    pub fn is_waking(&self) -> bool {
        self.job.flags & abi::JOB_WAKING != 0
    }

    /// Whether this update only reports a teleport. [`Damped`](crate::Damped) deals with that by itself.
    #[inline]
    pub fn is_warp(&self) -> bool {
        self.job.flags & abi::JOB_WARP != 0
    }

    /// Degrees of yaw that a warp turned the target by. It is 0 in any other update.
    #[inline]
    pub fn warp_turn(&self) -> f64 {
        self.job.turn
    }

    /// The view that a waking camera takes over, or the one through which a mover's player looks.
    #[inline]
    pub fn view(&self) -> Option<&'a Pose> {
        (self.job.flags & abi::JOB_HAS_VIEW != 0).then_some(&self.job.pose)
    }

    /// The view whose angles a waking camera should take, because its blend has `inherit`.
    #[inline]
    pub fn inherited(&self) -> Option<&'a Pose> {
        self.view().filter(|_| self.job.flags & abi::JOB_INHERIT != 0)
    }

    /// Whether a stage's camera turns by looking at its subject, and has no rotation of its own as an orbit has.
    #[inline]
    pub fn camera_looks(&self) -> bool {
        self.job.flags & abi::JOB_CAMERA_LOOKS != 0
    }

    /// Sweeps a sphere through the config's colliders and the game's physics, and returns the first thing in its way.
    ///
    /// The game is told the instance's channel, camera and target, and its [layers](Self::set_layers).
    pub fn cast(&self, from: DVec3, to: DVec3, radius: f64) -> Option<Hit> {
        self.contact(from, to, radius).map(|contact| contact.hit)
    }

    /// Like [`cast`](Self::cast), with the game's own id for what was met, and its carrier. A 1.0 host gives neither.
    pub fn contact(&self, from: DVec3, to: DVec3, radius: f64) -> Option<Contact> {
        self.caller.host.cast_for(self.caller.index_of(self.job), from.into(), to.into(), radius)
    }

    /// Names the only layers that stop this instance's casts, for the rest of this update. With none, all do, as they do
    /// at the start of each update and in a 1.0 host. The last that it sets are also those from which the host keeps
    /// its pose's [clearance](Pose::with_clearance).
    ///
    /// There are at most 16, and a name has from 1 to 63 bytes. Anything else is a fault.
    #[inline]
    pub fn set_layers(&self, layers: &[impl AsRef<str>]) {
        let set = |labels: &[Label]| self.caller.host.set_layers(self.caller.index_of(self.job), labels);
        if layers.is_empty() {
            set(&[]);
        } else if let Err(cause) = with_layers(layers.iter(), set) {
            self.caller.fault.set(cause).ok();
        }
    }

    /// Whether anyone looks at what is [drawn](Self::draw_line), as camkit's window does. Ask before any work that is
    /// only for drawing, and never let the answer change a pose or the state.
    pub fn is_drawing(&self) -> bool {
        self.caller.host.is_drawing()
    }

    /// Draws a debug line in the world, for this step. `color` is `0xRRGGBB`. It does nothing while nobody looks.
    pub fn draw_line(&self, from: DVec3, to: DVec3, color: u32) {
        if self.is_drawing() {
            self.caller.host.draw(self.caller.index_of(self.job), DebugLine::new(from, to, color));
        }
    }

    /// Like [`draw_line`](Self::draw_line), for a point.
    pub fn draw_point(&self, point: DVec3, color: u32) {
        self.draw_line(point, point, color);
    }

    /// The value that this camera, or one of its stages so far, has [set](Self::set_column) in this update.
    pub fn column(&self, name: &str) -> Option<f64> {
        self.caller.host.column(self.caller.index_of(self.job), name)
    }

    /// Sets a column: a named number, such as a vignette's strength, that travels with the pose.
    ///
    /// A camera or stage sets it afresh in each update, and later stages may read and replace it. The host blends it,
    /// counting it as 0 in a camera that lacks it, and hands it to the game in the view's `outputs`. The columns of a
    /// mover or an arbiter reach no view, and a 1.0 host ignores them all.
    ///
    /// A name has from 1 to 63 bytes, a value is within ±10¹², and a pose has at most 64 columns. Anything else is a
    /// fault.
    pub fn set_column(&self, name: &str, value: f64) {
        self.caller.host.set_column(self.caller.index_of(self.job), name, value);
    }

    /// Asks the host to keep the pose within bounds, through later stages, blends, shake and reduced motion.
    ///
    /// A camera or stage sets them afresh in each update, one of each kind. Its region replaces an earlier stage's. If
    /// the pose that it returns is outside any bounds, they are moved as far as they must be to hold it. A 1.0 host
    /// ignores them.
    pub fn set_bounds(&self, bounds: Bounds) {
        self.caller.host.set_bounds(self.caller.index_of(self.job), bounds);
    }

    /// Writes a line to the host's log. A kit's own logger is not the host's.
    pub fn log(&self, text: &str) {
        self.caller.host.log(text);
    }
}
