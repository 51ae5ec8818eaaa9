/* The camkit kit ABI, for C11 and C++11. It is generated, so do not edit it.
 * SPDX-License-Identifier: MIT OR Apache-2.0
 *
 * A kit exports one constant, `CAMKIT_EXPORT const CamkitEntry camkit_kit`.
 *
 * - A kit may be called from any thread, but never from two at once.
 * - It may call the host only from the thread that runs its `update`, during that call.
 * - Text is UTF-8 and ends in NUL. A null pointer reads as empty text.
 * - Each side frees only its own memory, and no call may unwind.
 * - Metres, seconds and degrees. Y is up, and forward is -Z.
 */

#ifndef CAMKIT_H
#define CAMKIT_H

#include <assert.h>
#include <math.h>
#include <stddef.h>
#include <stdint.h>

/* windows.h defines these two as nothing. They are put back at the end. */
#pragma push_macro("near")
#pragma push_macro("far")
#undef near
#undef far

typedef struct CamkitVec2 { double x, y; } CamkitVec2;
typedef struct CamkitVec3 { double x, y, z; } CamkitVec3;
typedef struct CamkitQuat { double x, y, z, w; } CamkitQuat;

/** Indices into the scene's targets, into its tracks, and among the names of cameras. */
typedef uint32_t CamkitTargetRef, CamkitTrackRef, CamkitCameraRef;

/** Stands for no target, track, channel or candidate wherever an index is expected. */
#define CAMKIT_NONE UINT32_MAX

/** The names of a kit's extensions, each of which is a `CamkitTypeTable`. */
#define CAMKIT_CAMERAS "cameras/1"
#define CAMKIT_STAGES "stages/1"
#define CAMKIT_MOVERS "movers/1"
#define CAMKIT_ARBITERS "arbiters/1"

/** The name of the host's extension that is a `CamkitColumnTable`. */
#define CAMKIT_COLUMNS "columns/1"

/** The name of the host's extension that is a `CamkitBoundsTable`. */
#define CAMKIT_BOUNDS "bounds/1"

/** The name of the host's extension that is a `CamkitValueTable`. */
#define CAMKIT_VALUES "values/1"

/** The name of the host's extension that is a `CamkitCastTable`. */
#define CAMKIT_CASTS "casts/1"

/** The name of the host's extension that is a `CamkitDrawingTable`. */
#define CAMKIT_DRAWING "drawing/1"

/** The `unit` of a vector that is a point in the world, and of a float that is one coordinate of one. */
#define CAMKIT_UNIT_PLACE "m (place)"
#define CAMKIT_UNIT_PLACE_X "m (place x)"
#define CAMKIT_UNIT_PLACE_Y "m (place y)"
#define CAMKIT_UNIT_PLACE_Z "m (place z)"

/** The `unit` of text that names a value, and of the item of a list that is a curve. */
#define CAMKIT_UNIT_VALUE "name of a value"
#define CAMKIT_UNIT_KEY "key of a curve"

/** The `unit` of text that names a layer, or of a list of such text. */
#define CAMKIT_UNIT_LAYER "name of a layer"
// An impulse's `position` is set. Otherwise it is felt everywhere, at once and in full.
#define CAMKIT_IMPULSE_HAS_POSITION 1

// A target exists. Without this flag its other fields mean nothing.
#define CAMKIT_TARGET_PRESENT 1

// The candidate stands in every channel.
#define CAMKIT_CANDIDATE_SHARED 1

// The candidate's `pose` is set.
#define CAMKIT_CANDIDATE_POSED (1 << 1)

// The instance is new or was on standby. It should settle at once, and keep the player's angles.
// For an arbiter, it is new or the channel has had no winner. One that a reload left with no state is new.
#define CAMKIT_JOB_WAKING 1

// A target has teleported, and no time passes. The instance should go along, and keep its lag.
#define CAMKIT_JOB_WARP (1 << 1)

// `pose` holds a view: the one that a waking camera takes over, or the one that steers a mover.
#define CAMKIT_JOB_HAS_VIEW (1 << 2)

// A waking camera should take over that view's angles.
#define CAMKIT_JOB_INHERIT (1 << 3)

// A stage's camera turns by looking at its subject, and has no rotation of its own as an orbit has.
#define CAMKIT_JOB_CAMERA_LOOKS (1 << 4)

// The instance has nothing to say: a camera or mover holds, and a stage is skipped.
#define CAMKIT_RESULT_HOLD 0

// `pose` is set. A mover sets just its position and rotation.
#define CAMKIT_RESULT_POSE 1

// A mover has set `track`.
#define CAMKIT_RESULT_TRACK 2

// True or false.
#define CAMKIT_PROP_BOOL 1

// A whole number.
#define CAMKIT_PROP_INT 2

// A finite number. With one item, a vector, it may be that instead.
#define CAMKIT_PROP_FLOAT 3

// Text.
#define CAMKIT_PROP_TEXT 4

// Three finite numbers.
#define CAMKIT_PROP_VECTOR 5

// One of the names in `items`. Its value is an index into them.
#define CAMKIT_PROP_CHOICE 6

// A target or group. Its value is an index into the scene's targets.
#define CAMKIT_PROP_TARGET 7

// A track. Its value is an index into the scene's tracks.
#define CAMKIT_PROP_TRACK 8

// A camera's name. Its value is the `name` of the candidates that bear it.
#define CAMKIT_PROP_CAMERA 9

// The kind of the one item, or no value.
#define CAMKIT_PROP_OPTIONAL 10

// Any number of the kind of the one item.
#define CAMKIT_PROP_LIST 11

// The props in `items`. Its value is a list in that order.
#define CAMKIT_PROP_RECORD 12

// No value.
#define CAMKIT_VALUE_NONE 0

// `integer` is 0 or 1.
#define CAMKIT_VALUE_BOOL 1

// `integer` is set.
#define CAMKIT_VALUE_INT 2

// `number` is set.
#define CAMKIT_VALUE_FLOAT 3

// `text` is set.
#define CAMKIT_VALUE_TEXT 4

// `vector` is set.
#define CAMKIT_VALUE_VECTOR 5

// `integer` is the index of a choice, target, track or camera name.
#define CAMKIT_VALUE_INDEX 6

// `items` and `count` are set.
#define CAMKIT_VALUE_LIST 7

// A host loads only kits of its own major version.
#define CAMKIT_ABI_MAJOR 1

// A camera moves with its target.
#define CAMKIT_TYPE_FOLLOWS_TARGET 1

// A camera keeps its target in view.
#define CAMKIT_TYPE_AIMS_AT_TARGET (1 << 1)

// A stage runs after the aim stages. With neither phase flag, it is an aim stage.
#define CAMKIT_TYPE_REPOSITIONS (1 << 2)

// A stage runs last, and is left out of the stable pose.
#define CAMKIT_TYPE_ADDS_NOISE (1 << 3)

// An arbiter runs every step, not just after a change.
#define CAMKIT_TYPE_EVERY_STEP (1 << 4)

// An arbiter reads its candidates' poses, so they update even on standby.
#define CAMKIT_TYPE_NEEDS_POSES (1 << 5)

// Each of its casts names its job. Any other type gets one job in a call while the game answers casts, so that the game
// can be told whose they are.
#define CAMKIT_TYPE_CASTS_BY_JOB (1 << 6)

// The most layers that one job may set.
#define CAMKIT_MAX_LAYERS 16

// Null when a call succeeded. Otherwise the reason, valid until the next call into the kit.
typedef const char *CamkitFailure;

// What a kit exports. Its text lives as long as the library.
typedef struct CamkitEntry {
  // `ABI_MAJOR`. It comes first in every version.
  uint32_t abi_major;
  // The size of this struct.
  uint32_t size;
  // This struct's `abi_stable` layout, or null in a kit that is not written in Rust.
  const void *layout;
  // The name by which the kit is known, whatever its file is called.
  const char *name;
  // The kit's own version.
  const char *version;
  // An SPDX licence expression.
  const char *license;
  // One line on what the kit is for.
  const char *description;
  // Starts the kit, and stores a context for the other calls. Called first, and once for each `close`.
  CamkitFailure (*open)(void **context);
  // Ends what `open` started. Every instance has been destroyed, unless a call failed.
  void (*close)(void *context);
  // The extension of that name, valid until `close`, or null if the kit does not offer it.
  const void *(*extension)(void *context, const char *name);
} CamkitEntry;

// Struct sizes, which are all that a host can check of a kit with no layout.
typedef struct CamkitSizes {
  // Of `TypeDecl`.
  uint32_t type_decl;
  // Of `PropDecl`.
  uint32_t prop_decl;
  // Of `RawScene`.
  uint32_t scene;
  // Of `Target`.
  uint32_t target;
  // Of `Input`.
  uint32_t input;
  // Of `Job`.
  uint32_t job;
} CamkitSizes;

// A prop's value. The `tag` says which fields hold it.
typedef struct CamkitRawValue {
  // A `VALUE_` constant.
  uint32_t tag;
  // A bool, whole number or index.
  int64_t integer;
  // A float.
  double number;
  // A vector.
  double vector[3];
  // Text.
  const char *text;
  // A list's items, or a record's fields.
  const struct CamkitRawValue *items;
  // How many items there are.
  size_t count;
} CamkitRawValue;

// One prop of a registration.
typedef struct CamkitPropDecl {
  // Its key in a config.
  const char *name;
  // What it does.
  const char *help;
  // Such as `m` or `s`, or a `UNIT_` constant.
  const char *unit;
  // A `PROP_` constant.
  uint32_t kind;
  // The least that a number in it may be. When both bounds are 0 there are none.
  double min;
  // The most that a number in it may be.
  double max;
  // Its value when a config gives none.
  struct CamkitRawValue default_value;
  // The parts of a choice, optional, list or record.
  const struct CamkitPropDecl *items;
  // How many parts there are.
  size_t item_count;
} CamkitPropDecl;

// A perspective or orthographic projection.
typedef struct CamkitLens {
  // The vertical field of view, in degrees.
  double fov;
  // Metres to the near plane.
  double near;
  // Metres to the far plane.
  double far;
  // Above 0, the lens is orthographic and shows this many metres above and below its centre.
  double ortho_half_height;
  // Degrees that the host tilts the view to the right, as far as the player's reduced motion lets it.
  double roll;
} CamkitLens;

// Where something is on a track.
typedef struct CamkitTrackPosition {
  // The track.
  CamkitTrackRef track;
  // How many times it has passed the start of a closed track, less the times it went back.
  int32_t lap;
  // Metres along the centreline.
  double along;
  // Metres to the right of it, on the banked surface.
  double across;
  // Metres off that surface.
  double above;
} CamkitTrackPosition;

// A run of items in one of the scene's arrays.
typedef struct CamkitSpan {
  // The index of the first.
  uint32_t first;
  // How many there are.
  uint32_t count;
} CamkitSpan;

// Something that a camera can follow: one thing, or the weighted centre of a group.
typedef struct CamkitTarget {
  // Where it is at the end of the step.
  CamkitVec3 position;
  // It faces its own −Z.
  CamkitQuat rotation;
  // Metres a second, over the last step in which time passed.
  CamkitVec3 velocity;
  // For a group, the radius about `position` that holds its members.
  double radius;
  // Its place on a track, or `TrackPosition::OFF_TRACK`.
  struct CamkitTrackPosition track;
  // A group's members in the scene.
  struct CamkitSpan members;
  // The `TARGET_` flags.
  uint32_t flags;
} CamkitTarget;

// A target's part in a group.
typedef struct CamkitMember {
  // The target, which may be absent.
  CamkitTargetRef target;
  // Its pull on the group's centre.
  double weight;
  // Its size in metres.
  double radius;
} CamkitMember;

// A track, as a run of the scene's samples. One with none no longer exists.
typedef struct CamkitTrackSpan {
  // Its samples, in order. A closed track's last repeats its first.
  struct CamkitSpan samples;
  // 1 for a loop, and otherwise 0.
  uint32_t closed;
} CamkitTrackSpan;

// A point on a centreline. Between two, the line is the cubic that matches both tangents.
typedef struct CamkitTrackSample {
  // Metres from the start.
  double along;
  // The point.
  CamkitVec3 position;
  // The unit tangent.
  CamkitVec3 forward;
  // The unit vector across the banked surface.
  CamkitVec3 right;
  // Metres from edge to edge.
  double width;
} CamkitTrackSample;

// A channel's input for one step. While no time passes, `look` and `zoom` are zero.
typedef struct CamkitInput {
  // Right and forward, each from −1 to 1.
  CamkitVec2 movement;
  // Degrees right and up, as from a mouse.
  CamkitVec2 look;
  // Degrees a second right and up, as from a stick.
  CamkitVec2 look_rate;
  // Notches of the wheel. Positive is closer.
  double zoom;
  // Bit `n` is set while the scene's button `n` is held.
  uint64_t buttons;
} CamkitInput;

// The name of a button, a tag or a game state, padded with NUL.
typedef struct CamkitLabel {
  // The bytes, of which the last is always NUL.
  uint8_t name[64];
} CamkitLabel;

// Something in the world that draws the eye.
typedef struct CamkitTug {
  // Where it is: in the world, or with a `target` as an offset from that.
  CamkitVec3 position;
  // It pulls in full within this many metres.
  double inner_radius;
  // It does not pull from further than this.
  double radius;
  // The share of the way to it that a camera leans, from 0 to 1.
  double strength;
  // Its tags in the scene.
  struct CamkitSpan tags;
  // The target that carries it, or `NONE`. It does not pull while that is absent.
  CamkitTargetRef target;
} CamkitTug;

// A blow that the game has reported, such as a blast or a landing.
typedef struct CamkitImpulse {
  // The seconds played when it struck.
  double time;
  // Where it struck.
  CamkitVec3 position;
  // The way that it pushes, in world axes, times its strength.
  CamkitVec3 push;
  // What kind it is, or empty.
  struct CamkitLabel tag;
  // The one channel that feels it, or `NONE` for all.
  uint32_t channel;
  // The `IMPULSE_` flags.
  uint32_t flags;
} CamkitImpulse;

// Where a camera is, where it faces, and what it is looking at.
typedef struct CamkitPose {
  // The eye.
  CamkitVec3 position;
  // The camera faces its own −Z.
  CamkitQuat rotation;
  // The point that the shot is about, given `Pose::HAS_SUBJECT`.
  CamkitVec3 subject;
  // The point that the camera hangs from, given `Pose::HAS_PIVOT`.
  CamkitVec3 pivot;
  // The metres to keep between the eye and any collider, given `Pose::HAS_CLEARANCE`.
  double clearance;
  // The yaw that the player means by forward, given `Pose::HAS_HEADING`.
  double heading;
  // The lens, given `Pose::HAS_LENS`.
  struct CamkitLens lens;
  // Which of the fields are set.
  uint32_t flags;
} CamkitPose;
// `subject` is set. Blends circle it and keep it in frame.
#define CAMKIT_POSE_HAS_SUBJECT 1
// The camera points at `subject`. The host keeps its roll steady where it looks straight up or down,
// and works the rotation out if that is all zeros.
#define CAMKIT_POSE_LOOKS_AT_SUBJECT (1 << 1)
// `heading` is set. Otherwise forward is the way that the camera faces.
#define CAMKIT_POSE_HAS_HEADING (1 << 2)
// `lens` is set. Otherwise the lens stays as configured.
#define CAMKIT_POSE_HAS_LENS (1 << 3)
// `pivot` is set. Otherwise it is the subject that the camera gave, wherever stages move that.
#define CAMKIT_POSE_HAS_PIVOT (1 << 4)
// `clearance` is set. The host keeps it through later stages, blends and shake.
#define CAMKIT_POSE_HAS_CLEARANCE (1 << 5)
// An aim stage has moved `subject` on purpose, so later ones frame that and not the pivot.
#define CAMKIT_POSE_HAS_FOCUS (1 << 6)

// A camera that an arbiter may choose.
typedef struct CamkitCandidate {
  // Its name, without its channel.
  CamkitCameraRef name;
  // Its target, which may be absent.
  CamkitTargetRef target;
  // Its priority plus influences.
  int64_t score;
  // Its latest pose, before noise.
  struct CamkitPose pose;
  // The width over height that `pose` is framed for.
  double aspect;
  // The `CANDIDATE_` flags.
  uint32_t flags;
} CamkitCandidate;

// Where a cast stopped.
typedef struct CamkitHit {
  // Metres that the sphere's centre travelled. It is 0 if the sphere started inside something.
  double distance;
  // The unit normal of the surface, which from inside is the way out.
  double normal[3];
} CamkitHit;

// What a kit may ask of the host during an update. Each function takes `context`.
//
// Only the thread on which the host called `update` may call these, or an extension's, and only until that returns.
// Any other call does nothing, and returns 0 or null. Unless it is to `log`, it also fails that update, or the kit's
// next if none is running.
typedef struct CamkitHostTable {
  // Passed to each function.
  void *context;
  // Sweeps a sphere between two points. Returns 1 and fills `hit` if something is in the way.
  uint32_t (*cast)(void *context,
                   const double (*from)[3],
                   const double (*to)[3],
                   double radius,
                   struct CamkitHit *hit);
  // Writes a line to the host's log.
  void (*log)(void *context, const char *text);
  // The host's extension of that name, such as `columns/1`, or null if it has none. It is valid during the update.
  const void *(*extension)(void *context, const char *name);
} CamkitHostTable;

// The scene of one update call. It and all that it points to are valid for that call alone.
typedef struct CamkitRawScene {
  // Seconds played, at the end of the step.
  double time;
  // Seconds that pass in this call. It is never negative; at 0, a repeated call must change nothing.
  double dt;
  // Targets and groups.
  const struct CamkitTarget *targets;
  // How many there are.
  size_t target_count;
  // The members of every group.
  const struct CamkitMember *members;
  // How many there are.
  size_t member_count;
  // Tracks.
  const struct CamkitTrackSpan *tracks;
  // How many there are.
  size_t track_count;
  // The samples of every track.
  const struct CamkitTrackSample *samples;
  // How many there are.
  size_t sample_count;
  // Input, by channel.
  const struct CamkitInput *inputs;
  // How many there are.
  size_t input_count;
  // The names behind the bits of `Input::buttons`.
  const struct CamkitLabel *buttons;
  // How many there are.
  size_t button_count;
  // The game's state, by channel. A channel past the end has the empty one.
  const struct CamkitLabel *states;
  // How many there are.
  size_t state_count;
  // Tugs.
  const struct CamkitTug *tugs;
  // How many there are.
  size_t tug_count;
  // The tags of every tug.
  const struct CamkitLabel *tags;
  // How many there are.
  size_t tag_count;
  // Recent impulses, oldest first.
  const struct CamkitImpulse *impulses;
  // How many there are.
  size_t impulse_count;
  // The candidates of every arbiter's job.
  const struct CamkitCandidate *candidates;
  // How many there are.
  size_t candidate_count;
  // The way back to the host.
  const struct CamkitHostTable *host;
} CamkitRawScene;

// What the host asks of one instance, and its answer.
typedef struct CamkitJob {
  // What `create` stored. An arbiter has a job for each of its channels, side by side.
  uint64_t instance;
  // The channel whose input it reads, or `NONE`.
  uint32_t channel;
  // Its target, or `NONE`. The target may be absent.
  uint32_t target;
  // The `JOB_` flags.
  uint32_t flags;
  // The answer: a `RESULT_` constant. It starts as `RESULT_HOLD`.
  uint32_t result;
  // Width over height of the narrowest view that draws the camera.
  double aspect;
  // In a warp, how many degrees of yaw the target turned.
  double turn;
  // A stage edits this. A camera finds its configured lens here, and overwrites the rest.
  struct CamkitPose pose;
  // A mover's answer. On a closed track, `along` may run past either end.
  struct CamkitTrackPosition track;
  // An arbiter's candidates in the scene, the standard winner first.
  struct CamkitSpan candidates;
  // The candidate that has won until now, counted from the span's start, or `NONE`.
  uint32_t incumbent;
  // An arbiter's answer, counted the same way. It starts as the standard winner.
  uint32_t winner;
} CamkitJob;

// One registration. Each function takes its `context`, and arguments are valid for that call alone.
typedef struct CamkitTypeDecl {
  // What a config calls it.
  const char *name;
  // One line for lists.
  const char *description;
  // Its props.
  const struct CamkitPropDecl *props;
  // How many props it has.
  size_t prop_count;
  // The `TYPE_` flags.
  uint32_t flags;
  // Saved state is offered only to a build with the same number.
  uint32_t state_version;
  // A camera's lens, where the config gives none.
  struct CamkitLens lens;
  // Passed to each function.
  void *context;
  // Makes an instance, and stores any number that identifies it. `props` is a list in declared order,
  // which the host has checked.
  CamkitFailure (*create)(void *context, const struct CamkitRawValue *props, uint64_t *instance);
  // Gives an instance new props. Its state stays.
  CamkitFailure (*set_props)(void *context, uint64_t instance, const struct CamkitRawValue *props);
  // Frees an instance.
  CamkitFailure (*destroy)(void *context, uint64_t instance);
  // Points at an instance's state. The bytes stay valid until the next call into the kit.
  CamkitFailure (*save)(void *context, uint64_t instance, const uint8_t **bytes, size_t *len);
  // Gives a new instance what `save` returned, perhaps in another build. On failure it stays as created.
  CamkitFailure (*restore)(void *context, uint64_t instance, const uint8_t *bytes, size_t len);
  // Does the jobs. It may be called several times in a step, but time passes for an instance only once.
  CamkitFailure (*update)(void *context,
                          const struct CamkitRawScene *scene,
                          struct CamkitJob *jobs,
                          size_t count);
} CamkitTypeDecl;

// A kit's registrations of one kind.
typedef struct CamkitTypeTable {
  // The sizes of the structs that the kit was built with.
  struct CamkitSizes sizes;
  // This struct's `abi_stable` layout, or null in a kit that is not written in Rust.
  const void *layout;
  // The registrations.
  const struct CamkitTypeDecl *types;
  // How many there are.
  size_t count;
} CamkitTypeTable;

// Reads and sets columns: named numbers that travel with a pose. Each function takes the host table's `context`, and
// the index of a job in this update's `jobs`.
//
// A camera or stage sets a column afresh in each update, and later stages of that camera may read and replace it. The
// host blends it, counting it as 0 in a camera that lacks it, and hands it to the game in the view's `outputs`. The
// columns of a mover are ignored, and of an arbiter all but `backdate`: the seconds before the step's end at which its
// choice fell due.
//
// A name has from 1 to 63 bytes, a value is from -1e12 to 1e12, and a pose has at most 64 columns. A `set` that breaks
// one of those rules, or whose job is out of range, fails the update. A `get` with such a name or job reads as none.
typedef struct CamkitColumnTable {
  // Returns 1 and fills `value` if the job's pose has that column.
  uint32_t (*get)(void *context, size_t job, const char *name, double *value);
  // Gives the job's pose that column, or replaces its value.
  void (*set)(void *context, size_t job, const char *name, double value);
} CamkitColumnTable;

// A volume that holds the eye, or a flat region that holds the whole picture. Its sides lie along the world's axes.
typedef struct CamkitBounds {
  // Its middle.
  CamkitVec3 center;
  // Its sides. Each of a sphere's is its diameter.
  CamkitVec3 size;
  // One of the three kinds.
  uint32_t kind;
} CamkitBounds;
// The picture stays in it, as seen along its thinnest side.
#define CAMKIT_BOUNDS_REGION 0
// The eye stays in it.
#define CAMKIT_BOUNDS_SPHERE 1
// The eye stays in it.
#define CAMKIT_BOUNDS_BOX 2

// Asks the host to keep a pose within bounds, through later stages, blends, shake and reduced motion.
//
// A camera or stage sets its bounds afresh in each update, one of each kind. Its region replaces an earlier
// stage's. Bounds that the pose is outside when it is returned are moved as far as they must be to hold it.
typedef struct CamkitBoundsTable {
  // Takes the host table's `context`, and the index of a job in this update's `jobs`. A job that is out of range, an
  // unknown kind, a negative size or a number that is not finite fails the update.
  void (*set)(void *context, size_t job, const struct CamkitBounds *bounds);
} CamkitBoundsTable;

// Reads values: numbers that the config declares and the game sets.
typedef struct CamkitValueTable {
  // Takes the host table's `context`, and a job's `channel`. Returns 1 and fills `value` if that name is declared.
  uint32_t (*get)(void *context, uint32_t channel, const char *name, double *value);
} CamkitValueTable;

// What a cast met.
typedef struct CamkitRawContact {
  // Where the cast stopped.
  struct CamkitHit hit;
  // Whatever the game knows that body by, given `has_id`.
  uint64_t id;
  // 1 if the game gave an id, and otherwise 0. The config's colliders have none.
  uint32_t has_id;
  // The target that it moves with, or `NONE`.
  uint32_t carrier;
} CamkitRawContact;

// Casts on behalf of one job, so that the game can be told its channel, camera and target. A type that makes all its
// casts here should have the flag `TYPE_CASTS_BY_JOB`.
//
// Each function takes the host table's `context`, and the index of a job in this update's `jobs`. A job that is out of
// range fails the update.
typedef struct CamkitCastTable {
  // Sweeps a sphere between two points. Returns 1 and fills `contact` if something on the job's layers is in the way.
  uint32_t (*cast)(void *context,
                   size_t job,
                   const double (*from)[3],
                   const double (*to)[3],
                   double radius,
                   struct CamkitRawContact *contact);
  // Names the only layers that stop the job's casts, for the rest of this update. With none, all do. The last that a
  // job sets are also those from which the host keeps its pose's clearance.
  //
  // There are at most 16, and a name has from 1 to 63 bytes. Anything else fails the update.
  void (*set_layers)(void *context, size_t job, const char *const *names, size_t count);
} CamkitCastTable;

// Draws lines in the world, for a person to look at. They last for one step, and never change a frame. Each function
// takes the host table's `context`.
typedef struct CamkitDrawingTable {
  // Returns 1 if anyone looks at what is drawn. That holds for the whole update.
  uint32_t (*is_drawing)(void *context);
  // Draws a line for the job at that index in this update's `jobs`, or a point if its ends are the same. `color` is
  // `0xRRGGBB`, in sRGB. It does nothing while nobody looks.
  void (*line)(void *context,
               size_t job,
               const double (*from)[3],
               const double (*to)[3],
               uint32_t color);
} CamkitDrawingTable;

/* The layout that a 64-bit host expects. A packing flag or an odd compiler stops here, and not in the game. */
#if UINTPTR_MAX == UINT64_MAX
static_assert(sizeof(CamkitEntry) == 72 && offsetof(CamkitEntry, extension) == 64, "CamkitEntry");
static_assert(sizeof(CamkitTypeTable) == 48 && offsetof(CamkitTypeTable, count) == 40, "CamkitTypeTable");
static_assert(sizeof(CamkitSizes) == 24 && offsetof(CamkitSizes, job) == 20, "CamkitSizes");
static_assert(sizeof(CamkitTypeDecl) == 136 && offsetof(CamkitTypeDecl, update) == 128, "CamkitTypeDecl");
static_assert(sizeof(CamkitPropDecl) == 136 && offsetof(CamkitPropDecl, item_count) == 128, "CamkitPropDecl");
static_assert(sizeof(CamkitRawValue) == 72 && offsetof(CamkitRawValue, count) == 64, "CamkitRawValue");
static_assert(sizeof(CamkitJob) == 256 && offsetof(CamkitJob, winner) == 252, "CamkitJob");
static_assert(sizeof(CamkitPose) == 168 && offsetof(CamkitPose, flags) == 160, "CamkitPose");
static_assert(sizeof(CamkitLens) == 40 && offsetof(CamkitLens, roll) == 32, "CamkitLens");
static_assert(sizeof(CamkitRawScene) == 200 && offsetof(CamkitRawScene, host) == 192, "CamkitRawScene");
static_assert(sizeof(CamkitHostTable) == 32 && offsetof(CamkitHostTable, extension) == 24, "CamkitHostTable");
static_assert(sizeof(CamkitTarget) == 136 && offsetof(CamkitTarget, flags) == 128, "CamkitTarget");
static_assert(sizeof(CamkitTrackPosition) == 32 && offsetof(CamkitTrackPosition, above) == 24, "CamkitTrackPosition");
static_assert(sizeof(CamkitMember) == 24 && offsetof(CamkitMember, radius) == 16, "CamkitMember");
static_assert(sizeof(CamkitInput) == 64 && offsetof(CamkitInput, buttons) == 56, "CamkitInput");
static_assert(sizeof(CamkitLabel) == 64 && offsetof(CamkitLabel, name) == 0, "CamkitLabel");
static_assert(sizeof(CamkitTug) == 64 && offsetof(CamkitTug, target) == 56, "CamkitTug");
static_assert(sizeof(CamkitImpulse) == 128 && offsetof(CamkitImpulse, flags) == 124, "CamkitImpulse");
static_assert(sizeof(CamkitTrackSpan) == 12 && offsetof(CamkitTrackSpan, closed) == 8, "CamkitTrackSpan");
static_assert(sizeof(CamkitTrackSample) == 88 && offsetof(CamkitTrackSample, width) == 80, "CamkitTrackSample");
static_assert(sizeof(CamkitCandidate) == 200 && offsetof(CamkitCandidate, flags) == 192, "CamkitCandidate");
static_assert(sizeof(CamkitHit) == 32 && offsetof(CamkitHit, normal) == 8, "CamkitHit");
static_assert(sizeof(CamkitSpan) == 8 && offsetof(CamkitSpan, count) == 4, "CamkitSpan");
static_assert(sizeof(CamkitColumnTable) == 16 && offsetof(CamkitColumnTable, set) == 8, "CamkitColumnTable");
static_assert(sizeof(CamkitBounds) == 56 && offsetof(CamkitBounds, kind) == 48, "CamkitBounds");
static_assert(sizeof(CamkitBoundsTable) == 8 && offsetof(CamkitBoundsTable, set) == 0, "CamkitBoundsTable");
static_assert(sizeof(CamkitValueTable) == 8 && offsetof(CamkitValueTable, get) == 0, "CamkitValueTable");
static_assert(sizeof(CamkitRawContact) == 48 && offsetof(CamkitRawContact, carrier) == 44, "CamkitRawContact");
static_assert(sizeof(CamkitCastTable) == 16 && offsetof(CamkitCastTable, set_layers) == 8, "CamkitCastTable");
static_assert(sizeof(CamkitDrawingTable) == 16 && offsetof(CamkitDrawingTable, line) == 8, "CamkitDrawingTable");
#endif

/* Helpers. They are no part of the ABI. */

#if defined(__cplusplus)
#define CAMKIT_LINKAGE extern "C"
#else
#define CAMKIT_LINKAGE
#endif

/** Goes before the definition of `const CamkitEntry camkit_kit`. */
#if defined(_WIN32)
#define CAMKIT_EXPORT CAMKIT_LINKAGE __declspec(dllexport)
#else
#define CAMKIT_EXPORT CAMKIT_LINKAGE __attribute__((visibility("default")))
#endif

/** Initialises a `CamkitTypeTable` from an array of `CamkitTypeDecl`. */
#define CAMKIT_TYPE_TABLE(types)                                                                        \
  {{sizeof(CamkitTypeDecl), sizeof(CamkitPropDecl), sizeof(CamkitRawScene), sizeof(CamkitTarget),       \
    sizeof(CamkitInput), sizeof(CamkitJob)},                                                            \
   NULL, (types), sizeof(types) / sizeof *(types)}

/** Initialises the `CamkitPropDecl` of a float. */
#define CAMKIT_FLOAT_PROP(name, default_value, min, max, unit, help) \
  {(name), (help), (unit), CAMKIT_PROP_FLOAT, (min), (max), {CAMKIT_VALUE_FLOAT, 0, (default_value), {0, 0, 0}, NULL, NULL, 0}, NULL, 0}

/** Initialises a `CamkitLens`. This and the next three serve where windows.h has made macros of `near` and `far`. */
#define CAMKIT_LENS(fov, near_plane, far_plane) {(fov), (near_plane), (far_plane), 0, 0}

/** Metres to a lens's near plane. */
static inline double camkit_near_plane(const CamkitLens *lens) { return lens->near; }

/** Metres to a lens's far plane. */
static inline double camkit_far_plane(const CamkitLens *lens) { return lens->far; }

/** Sets the metres to a lens's near and far planes. */
static inline void camkit_set_planes(CamkitLens *lens, double near_plane, double far_plane) {
  lens->near = near_plane;
  lens->far = far_plane;
}

/** The target at that index, or NULL if there is none or it is absent. */
static inline const CamkitTarget *camkit_target(const CamkitRawScene *scene, uint32_t index) {
  return index < scene->target_count && (scene->targets[index].flags & CAMKIT_TARGET_PRESENT) ? &scene->targets[index] : NULL;
}

/** Answers a camera's job with a pose that points at `subject`. The host works out the rotation. */
static inline void camkit_look_at(CamkitJob *job, CamkitVec3 eye, CamkitVec3 subject) {
  const CamkitQuat unset = {0, 0, 0, 0};
  job->pose.position = eye;
  job->pose.rotation = unset;
  job->pose.subject = subject;
  job->pose.heading = 0;
  job->pose.flags = CAMKIT_POSE_HAS_SUBJECT | CAMKIT_POSE_LOOKS_AT_SUBJECT;
  job->result = CAMKIT_RESULT_POSE;
}

/** The host's columns, or NULL if it offers none. */
static inline const CamkitColumnTable *camkit_columns(const CamkitRawScene *scene) {
  return (const CamkitColumnTable *)scene->host->extension(scene->host->context, CAMKIT_COLUMNS);
}

/** A column of the job at that index, or `otherwise` if its pose has none of that name. */
static inline double camkit_column(const CamkitRawScene *scene, size_t job, const char *name, double otherwise) {
  const CamkitColumnTable *columns = camkit_columns(scene);
  double value = 0;
  return columns && columns->get(scene->host->context, job, name, &value) ? value : otherwise;
}

/** Sets a column of the job at that index. It does nothing in a host that offers no columns. */
static inline void camkit_set_column(const CamkitRawScene *scene, size_t job, const char *name, double value) {
  const CamkitColumnTable *columns = camkit_columns(scene);
  if (columns) columns->set(scene->host->context, job, name, value);
}

/** Has the host keep the pose of the job at that index within bounds. It does nothing in a host that cannot. */
static inline void camkit_set_bounds(const CamkitRawScene *scene, size_t job, const CamkitBounds *bounds) {
  const CamkitBoundsTable *table = (const CamkitBoundsTable *)scene->host->extension(scene->host->context, CAMKIT_BOUNDS);
  if (table) table->set(scene->host->context, job, bounds);
}

/** A point that trails a goal. It starts as all zeros. */
typedef struct CamkitDamped {
  double goal[3], lag[3];
  uint64_t started;
} CamkitDamped;

/**
 * Trails a goal that moved evenly through the step, closing half the gap in each half-life. It gives the same
 * result at any frame rate, settles when its camera wakes, and keeps its lag through a warp.
 */
static inline CamkitVec3 camkit_follow(CamkitDamped *damped, CamkitVec3 goal, double half_life,
                                       const CamkitRawScene *scene, const CamkitJob *job) {
  const double to[3] = {goal.x, goal.y, goal.z};
  double kept = 1, trailed = 1;
  if (!damped->started || (job->flags & CAMKIT_JOB_WAKING) || half_life <= 0) {
    kept = trailed = 0;
  } else if (job->flags & CAMKIT_JOB_WARP) {
    trailed = 0;
  } else if (scene->dt / half_life > 0) {
    const double rate = 0.6931471805599453 * scene->dt / half_life, closed = -expm1(-rate);
    kept = 1 - closed;
    trailed = closed / rate;
  }
  for (int axis = 0; axis < 3; axis++) {
    damped->lag[axis] = damped->lag[axis] * kept + (to[axis] - damped->goal[axis]) * trailed;
    damped->goal[axis] = to[axis];
  }
  damped->started = 1;
  const CamkitVec3 value = {to[0] - damped->lag[0], to[1] - damped->lag[1], to[2] - damped->lag[2]};
  return value;
}

/** Whether restored bytes could be a `CamkitDamped`. */
static inline int camkit_damped_is_sound(const CamkitDamped *damped) {
  int sound = damped->started <= 1;
  for (int axis = 0; axis < 3; axis++) sound = sound && fabs(damped->goal[axis]) < 1e15 && fabs(damped->lag[axis]) < 1e15;
  return sound;
}

/** One of the config's values, as the game has set it for a job's channel, or `otherwise` if there is no such value. */
static inline double camkit_value(const CamkitRawScene *scene, const CamkitJob *job, const char *name, double otherwise) {
  const CamkitValueTable *table = (const CamkitValueTable *)scene->host->extension(scene->host->context, CAMKIT_VALUES);
  if (table) table->get(scene->host->context, job->channel, name, &otherwise);
  return otherwise;
}

/**
 * Sweeps a sphere for the job at that index. Returns 1 and fills `contact` if something is in the way. A type that casts
 * only through this should have the flag `CAMKIT_TYPE_CASTS_BY_JOB`. A 1.0 host heeds no layers, and gives no ids.
 */
static inline int camkit_cast(const CamkitRawScene *scene, size_t job, CamkitVec3 from, CamkitVec3 to, double radius,
                              CamkitRawContact *contact) {
  const CamkitCastTable *table = (const CamkitCastTable *)scene->host->extension(scene->host->context, CAMKIT_CASTS);
  const double start[3] = {from.x, from.y, from.z}, end[3] = {to.x, to.y, to.z};
  if (table) return table->cast(scene->host->context, job, &start, &end, radius, contact) != 0;
  contact->id = contact->has_id = 0;
  contact->carrier = CAMKIT_NONE;
  return scene->host->cast(scene->host->context, &start, &end, radius, &contact->hit) != 0;
}

/** Names the only layers that stop the casts of the job at that index, for the rest of this update. With none, all do. */
static inline void camkit_set_layers(const CamkitRawScene *scene, size_t job, const char *const *names, size_t count) {
  const CamkitCastTable *table = (const CamkitCastTable *)scene->host->extension(scene->host->context, CAMKIT_CASTS);
  if (table) table->set_layers(scene->host->context, job, names, count);
}

/** Whether anyone looks at what is drawn. Never let the answer change a pose or the state. */
static inline int camkit_is_drawing(const CamkitRawScene *scene) {
  const CamkitDrawingTable *table = (const CamkitDrawingTable *)scene->host->extension(scene->host->context, CAMKIT_DRAWING);
  return table && table->is_drawing(scene->host->context);
}

/** Draws a debug line for the job at that index, for this step. `color` is 0xRRGGBB. It does nothing while nobody looks. */
static inline void camkit_draw_line(const CamkitRawScene *scene, size_t job, CamkitVec3 from, CamkitVec3 to, uint32_t color) {
  const CamkitDrawingTable *table = (const CamkitDrawingTable *)scene->host->extension(scene->host->context, CAMKIT_DRAWING);
  const double start[3] = {from.x, from.y, from.z}, end[3] = {to.x, to.y, to.z};
  if (table) table->line(scene->host->context, job, &start, &end, color);
}

/** The same, for a point. */
static inline void camkit_draw_point(const CamkitRawScene *scene, size_t job, CamkitVec3 point, uint32_t color) {
  camkit_draw_line(scene, job, point, point, color);
}

#pragma pop_macro("near")
#pragma pop_macro("far")

#endif
