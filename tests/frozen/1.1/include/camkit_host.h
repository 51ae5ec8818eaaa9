/* The camkit library, for games in C11 or C++11. It is generated, so do not edit it.
 * SPDX-License-Identifier: MIT OR Apache-2.0
 *
 * - Zero each struct and set its `size` before a call, whether camkit reads it or fills it in. Later versions add
 *   fields only at the end, so a compiled game goes on working.
 * - A pointer is null or points to what its type says. Null is an error wherever no meaning is given for it.
 * - Text is UTF-8 and ends in NUL. camkit keeps none of the game's pointers after a call, unless it says so.
 * - Text from camkit is never null, and is empty where there is none. Do not free it. Unless a function says otherwise,
 *   it lasts until that host's next step or until it closes.
 * - Any thread may call. Calls to one host take turns.
 * - Seconds and degrees. Lengths are metres, Y is up and forward is -Z, unless the game sets its own space.
 */

#ifndef CAMKIT_HOST_H
#define CAMKIT_HOST_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// Stands for no channel or no view.
#define CAMKIT_HOST_NONE UINT32_MAX

// camkit.h defines these.
struct CamkitEntry;
struct CamkitTypeDecl;

// What sort of failure a call met, for a program to act on. Later versions may add kinds.
enum CamkitHostErrorKind
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : int32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    // No call has failed on this thread.
    CAMKIT_HOST_ERROR_NONE = 0,
    // A value is of the wrong type or shape, a key is unknown or missing, or two values do not go together.
    CAMKIT_HOST_ERROR_INVALID = 1,
    // There is no camera, target, channel, type, prop, view or the like of that name or number.
    CAMKIT_HOST_ERROR_NOT_FOUND = 2,
    // The name is taken.
    CAMKIT_HOST_ERROR_ALREADY_EXISTS = 3,
    // A number is not finite, or lies outside its range.
    CAMKIT_HOST_ERROR_OUT_OF_RANGE = 4,
    // It would pass a limit on how many there may be of something, or on its size.
    CAMKIT_HOST_ERROR_LIMIT = 5,
    // It cannot be done just now, as with a start during play or a call from inside a callback.
    CAMKIT_HOST_ERROR_WRONG_STATE = 6,
    // What a handle or a token stood for has gone.
    CAMKIT_HOST_ERROR_STALE = 7,
    // A config cannot be read, or does not pass its checks.
    CAMKIT_HOST_ERROR_CONFIG = 8,
    // Some other file, or a socket, cannot be read or written.
    CAMKIT_HOST_ERROR_FILE = 9,
    // None of those, as with a panic.
    CAMKIT_HOST_ERROR_OTHER = 10,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum CamkitHostErrorKind CamkitHostErrorKind;
#else
typedef int32_t CamkitHostErrorKind;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// How a call ended. Later versions may add failures, so compare with `CAMKIT_HOST_OK`.
enum CamkitHostStatus
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : int32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    // It was done.
    CAMKIT_HOST_OK = 0,
    // The host refused it, as it does an unknown name, a number that is not finite or a bad config.
    CAMKIT_HOST_REFUSED = 1,
    // A pointer is null, text is not UTF-8 or not JSON, an index is past the end, or a struct's `size` is wrong.
    CAMKIT_HOST_BAD_ARGUMENT = 2,
    // The handle is 0, is closed, or was never opened.
    CAMKIT_HOST_BAD_HANDLE = 3,
    // It was made from inside a callback.
    CAMKIT_HOST_REENTERED = 4,
    // camkit has a bug, which struck this call or an earlier one. The host can only be closed.
    CAMKIT_HOST_PANICKED = 5,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum CamkitHostStatus CamkitHostStatus;
#else
typedef int32_t CamkitHostStatus;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// How much a line of the log matters. Later versions may add levels, which keep to this order.
enum CamkitHostLogLevel
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : int32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    // News of play, or what a kit has logged.
    CAMKIT_HOST_LOG_INFO = 10,
    // Something is probably not as its author meant.
    CAMKIT_HOST_LOG_WARNING = 20,
    // An edit was refused, or a kit faulted.
    CAMKIT_HOST_LOG_ERROR = 30,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum CamkitHostLogLevel CamkitHostLogLevel;
#else
typedef int32_t CamkitHostLogLevel;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// One of a game's axes, with its sign.
enum CamkitHostAxis
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : int32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    // +X.
    CAMKIT_HOST_AXIS_PLUS_X = 1,
    // -X.
    CAMKIT_HOST_AXIS_MINUS_X = 2,
    // +Y.
    CAMKIT_HOST_AXIS_PLUS_Y = 3,
    // -Y.
    CAMKIT_HOST_AXIS_MINUS_Y = 4,
    // +Z.
    CAMKIT_HOST_AXIS_PLUS_Z = 5,
    // -Z.
    CAMKIT_HOST_AXIS_MINUS_Z = 6,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum CamkitHostAxis CamkitHostAxis;
#else
typedef int32_t CamkitHostAxis;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// Which field of a prop holds its value.
enum CamkitHostPropKind
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : int32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    // `number`, which may be whole.
    CAMKIT_HOST_PROP_NUMBER = 0,
    // `number`, where any but 0 is true.
    CAMKIT_HOST_PROP_BOOL = 1,
    // `text`: a choice, or a name.
    CAMKIT_HOST_PROP_TEXT = 2,
    // `count` of `numbers`, such as the three of a vector.
    CAMKIT_HOST_PROP_NUMBERS = 3,
    // `count` of `items`, whose names are not read.
    CAMKIT_HOST_PROP_LIST = 4,
    // `count` of `items`, by their names.
    CAMKIT_HOST_PROP_TABLE = 5,
    // None: it goes back to its default.
    CAMKIT_HOST_PROP_DEFAULT = 6,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum CamkitHostPropKind CamkitHostPropKind;
#else
typedef int32_t CamkitHostPropKind;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// The depths of the near and far planes. An infinite one has no far plane, unless the view is orthographic.
enum CamkitHostDepth
#if defined(__cplusplus) || __STDC_VERSION__ >= 202311L
  : int32_t
#endif // defined(__cplusplus) || __STDC_VERSION__ >= 202311L
 {
    // As in OpenGL.
    CAMKIT_HOST_DEPTH_MINUS_ONE_TO_ONE = 0,
    // As in Vulkan, Direct3D, Metal and WebGPU.
    CAMKIT_HOST_DEPTH_ZERO_TO_ONE = 1,
    // Reversed, which spreads a floating-point buffer's precision evenly.
    CAMKIT_HOST_DEPTH_ONE_TO_ZERO = 2,
    // From -1 at the near plane.
    CAMKIT_HOST_DEPTH_MINUS_ONE_TO_ONE_INFINITE = 3,
    // From 0 at the near plane.
    CAMKIT_HOST_DEPTH_ZERO_TO_ONE_INFINITE = 4,
    // Reversed and infinite, as in Unreal.
    CAMKIT_HOST_DEPTH_ONE_TO_ZERO_INFINITE = 5,
};
#ifndef __cplusplus
#if __STDC_VERSION__ >= 202311L
typedef enum CamkitHostDepth CamkitHostDepth;
#else
typedef int32_t CamkitHostDepth;
#endif // __STDC_VERSION__ >= 202311L
#endif // __cplusplus

// A line of the log. camkit makes this struct, and it lasts until the callback returns.
typedef struct CamkitHostLogLine {
    // Its `sizeof` in this library.
    uint32_t size;
    // How much it matters.
    CamkitHostLogLevel level;
    // What it says. A config's error runs to several lines.
    const char *text;
} CamkitHostLogLine;

// Takes a line of the log. It must return: it may not throw or `longjmp`.
typedef void (*CamkitHostLog)(void *context, const CamkitHostLogLine *line);

// Hands the file at `path` to `camkit_host_give_file` and returns null, or returns why it cannot, in text that outlasts
// the callback. To return null and give nothing says that there is no such file. It may not throw or `longjmp`.
typedef const char *(*CamkitHostReadFile)(void *context, const char *path);

// How a host treats its files.
typedef struct CamkitHostOptions {
    // Its `sizeof`.
    uint32_t size;
    // If set, no thread watches the files, and only `camkit_host_reload` looks at them.
    uint32_t no_watch;
    // If set, no rig spawns until `camkit_host_start`.
    uint32_t lobby;
    // Kit folders or single libraries, beside those that the config names. The list ends with a null pointer.
    const char *const *kits;
    // A `camkit` binary of this version, in which each library is tried first and isolated kits run.
    // Without one, a library that crashes as it loads takes the game with it.
    const char *prober;
    // If set, it reads every config and include, as it must when they are packed. It is called only inside a call that
    // loads or reloads, on that call's thread. Nothing on disk is then read or watched for a config, nor its kit folders.
    CamkitHostReadFile read_file;
    // Passed to `read_file`, until the host closes.
    void *file_context;
} CamkitHostOptions;

// One game's cameras. It is a number that every call checks, and 0 is never a host.
typedef uint64_t CamkitHost;

// Stands for one of the game's own types, in the host that gave it. 0 is never one.
typedef uint64_t CamkitHostTypeHandle;

// Three different axes, of either handedness, and a unit of length.
typedef struct CamkitHostSpace {
    // Its `sizeof`.
    uint32_t size;
    // The axis that points right.
    CamkitHostAxis right;
    // The axis that points up.
    CamkitHostAxis up;
    // The axis that a rotation of 0, 0, 0, 1 faces.
    CamkitHostAxis forward;
    // Such as 100 for centimetres.
    double units_per_metre;
} CamkitHostSpace;

// A place in the world.
typedef struct CamkitHostTransform {
    // Its `sizeof`.
    uint32_t size;
    // A track for the target to ride from now on. Its track position follows by projection.
    const char *track;
    // In the game's space.
    double position[3];
    // A quaternion, as x, y, z, w. All zeros leaves the rotation as it was.
    double rotation[4];
} CamkitHostTransform;

// Stands for a target of the host that gave it. It goes stale when the target is removed, even if another takes its
// name, and 0 is never one.
typedef uint64_t CamkitHostTargetHandle;

// A target, and where it goes.
typedef struct CamkitHostTargetMove {
    // Its `sizeof`, in every item of an array.
    uint32_t size;
    // From `camkit_host_get_target_handle`.
    CamkitHostTargetHandle target;
    // In the game's space.
    double position[3];
    // A quaternion, as x, y, z, w. All zeros leaves the rotation as it was.
    double rotation[4];
} CamkitHostTargetMove;

// A place on a track.
typedef struct CamkitHostTrackPosition {
    // Its `sizeof`.
    uint32_t size;
    // The track's name.
    const char *track;
    // The distance along its centreline.
    double along;
    // The distance to the right of that.
    double across;
    // The distance off the surface.
    double above;
} CamkitHostTrackPosition;

// One of a group's members.
typedef struct CamkitHostMember {
    // Its `sizeof`, in every item of an array.
    uint32_t size;
    // The name of a target, or of another group.
    const char *target;
    // Its pull on the group's centre. A config's default is 1.
    double weight;
    // Its size. A config's default is half a metre.
    double radius;
} CamkitHostMember;

// Stands for a camera of the host that gave it, whatever it is called. It goes stale when the camera is removed, and 0
// is never one.
typedef uint64_t CamkitHostCameraHandle;

// A name and a value, as a config would have them.
typedef struct CamkitHostProp {
    // Its `sizeof`, in every item of an array.
    uint32_t size;
    // Which of the fields below is read.
    CamkitHostPropKind kind;
    // Such as "half_life".
    const char *name;
    // See `kind`.
    double number;
    // See `kind`.
    const char *text;
    // See `kind`.
    const double *numbers;
    // See `kind`.
    const struct CamkitHostProp *items;
    // How many `numbers` or `items` there are.
    size_t count;
} CamkitHostProp;

// A camera for a call to add.
typedef struct CamkitHostNewCamera {
    // Its `sizeof`.
    uint32_t size;
    // The highest in a channel wins.
    int32_t priority;
    // Its own name, such as "aim".
    const char *name;
    // Its type, such as "follow".
    const char *camera_type;
    // The entity to put it under, such as "ch0". With null it goes in the level.
    const char *parent;
    // Unless it is 0, the camera is refused if the parent's rig no longer has this token from its "stamped" event.
    uint64_t token;
    // An array of its props.
    const CamkitHostProp *props;
    // How many there are.
    size_t prop_count;
    // An array of any other keys of a config's camera, such as `target`, `lens` and `stages`.
    const CamkitHostProp *keys;
    // How many there are.
    size_t key_count;
} CamkitHostNewCamera;

// All of one player's input. `look` and `zoom` add up until a step uses them, and the rest holds.
typedef struct CamkitHostInput {
    // Its `sizeof`.
    uint32_t size;
    // The names of the buttons that are down. The list ends with a null pointer.
    const char *const *buttons;
    // The movement stick: right and forward, each from -1 to 1.
    double movement[2];
    // The look stick: right and up, in degrees a second.
    double look_rate[2];
    // Mouse movement: right and up, in degrees.
    double look[2];
    // Notches of the wheel. Positive is closer.
    double zoom;
} CamkitHostInput;

// A blow, such as a blast or a landing.
typedef struct CamkitHostImpulse {
    // Its `sizeof`.
    uint32_t size;
    // If set, it spreads from `position`, so that further cameras feel it later and less.
    uint32_t has_position;
    // If set, only the cameras of `channel` feel it.
    uint32_t has_channel;
    // See `has_channel`.
    uint32_t channel;
    // Its kind, for stages that answer to some kinds alone.
    const char *tag;
    // See `has_position`.
    double position[3];
    // The way that it first pushes a camera, in world axes. All zeros is down.
    double direction[3];
    // Multiplies the shake, so 1 is the usual blow and 0 is none.
    double strength;
} CamkitHostImpulse;

// The outcome of a step.
typedef struct CamkitHostFrame {
    // Its `sizeof`.
    uint32_t size;
    // 1, 2 or 3.
    uint32_t tier;
    // There is a view for each channel that has a core, and then one for each free core in use.
    uint32_t view_count;
    // The index of the main view, or `CAMKIT_HOST_NONE`.
    uint32_t main_view;
    // How many things have happened since the last frame.
    uint32_t event_count;
    // Seconds played.
    double time;
} CamkitHostFrame;

// A sphere to sweep between two points, which may be the same. camkit makes this struct, and it and its text last until
// the callback returns.
typedef struct CamkitHostCast {
    // Its `sizeof` in this library.
    uint32_t size;
    // Where its centre starts.
    double from[3];
    // Where its centre ends, if nothing is in the way.
    double to[3];
    // At 0, it is a ray.
    double radius;
    // The channel that it is made for, or `CAMKIT_HOST_NONE`.
    uint32_t channel;
    // How many `layers` there are. With none, anything stops it.
    uint32_t layer_count;
    // The names of the only layers that stop it.
    const char *const *layers;
    // The camera that it is made for, such as "ch0/follow". A mover's or an arbiter's has none.
    const char *camera;
    // What that camera follows, or that mover moves. Let the cast through its body.
    const char *target;
} CamkitHostCast;

// Where a cast stopped. camkit makes this struct, so a callback leaves its `size` alone.
typedef struct CamkitHostHit {
    // Its `sizeof` in this library.
    uint32_t size;
    // How far the sphere's centre travelled. It is 0 if the sphere started inside something.
    double distance;
    // The normal of the surface, which from inside is the way out.
    double normal[3];
    // Set it to give an `id`.
    uint32_t has_id;
    // The game's own number for what was met, which kits can read.
    uint64_t id;
} CamkitHostHit;

// If something is in the sphere's way, it fills in `hit` and returns true. It must return: it may not throw or `longjmp`.
typedef bool (*CamkitHostPhysics)(void *context, const CamkitHostCast *cast, CamkitHostHit *hit);

// One core's picture. Each matrix is four columns, one after another.
typedef struct CamkitHostView {
    // Its `sizeof`.
    uint32_t size;
    // The channel that it serves, or `CAMKIT_HOST_NONE` for a free core.
    uint32_t channel;
    // Whether to draw it.
    bool visible;
    // Whether it is between cameras.
    bool blending;
    // The core, such as "ch0/core".
    const char *core;
    // The camera that won the channel.
    const char *winner;
    // The camera that is drawn: a pick, else a dispatch, else the winner.
    const char *camera;
    // That camera's type.
    const char *camera_type;
    // x, y, width and height, as fractions of the screen from its top left.
    double viewport[4];
    // The eye.
    double position[3];
    // A quaternion, as x, y, z, w. The view faces its own forward axis.
    double rotation[4];
    // The eye before noise stages, for gameplay.
    double stable_position[3];
    // The rotation before noise stages, for gameplay.
    double stable_rotation[4];
    // The vertical field of view, in degrees.
    double fov;
    // Above 0 for an orthographic view, in place of `fov`: how much is shown above and below its centre.
    double ortho_half_height;
    // The distance to the near plane.
    double near_plane;
    // The distance to the far plane.
    double far_plane;
    // Width over height, in pixels.
    double aspect;
    // From the world to the eye's own space, which has X right, Y up and -Z forward. From a left-handed world it mirrors.
    double view_matrix[16];
    // From there to clip space, with Y up and depths from -1 to 1, as in OpenGL.
    double projection_minus_one_to_one[16];
    // The same with depths from 0 to 1, as in Vulkan, Direct3D, Metal and WebGPU. `camkit_host_get_projection` has others.
    double projection_zero_to_one[16];
    // The distance to the plane that is sharp: the lens's own, or else the subject's. It is 0 with neither.
    double focus_distance;
    // The aperture, for depth of field. It is 0 unless the lens gives one.
    double f_stop;
    // Half screens by which the frame is slid right and up. It is in both projections.
    double shift[2];
    // It does not follow on from the last frame: it is the first, or there was a cut or a warp. Reset motion blur and
    // temporal effects on it.
    bool cut;
    // Whether it has a `subject`.
    bool has_subject;
    // What the player means by forward: the degrees of a rotation about the up axis, from -180 to 180.
    double heading;
    // The point that it frames.
    double subject[3];
} CamkitHostView;

// Something that happened since the last frame. docs/protocol.md lists the kinds, and the fields that each has.
typedef struct CamkitHostEvent {
    // Its `sizeof`.
    uint32_t size;
    // The channel that it concerns, or `CAMKIT_HOST_NONE`.
    uint32_t channel;
    // Its kind, such as "trigger_entered".
    const char *name;
    // The camera that won, or is shared.
    const char *camera;
    // The core that spawned, blends or has the main view.
    const char *core;
    // The camera that a blend leaves.
    const char *from;
    // The camera that a blend goes to.
    const char *to;
    // The target that crossed a trigger, or was lost.
    const char *target;
    // That trigger.
    const char *trigger;
    // The kit that came, went or faulted.
    const char *kit;
    // What is wrong, if anything is. Show it to someone.
    const char *message;
    // The whole event with every field, as the protocol writes it.
    const char *json;
    // The root of the rig that was stamped.
    const char *entity;
    // That stamp's token, or 0.
    uint64_t token;
} CamkitHostEvent;

// Where a target or a group is.
typedef struct CamkitHostTarget {
    // Its `sizeof`.
    uint32_t size;
    // The track that it rides, if any.
    const char *track;
    // In the game's space.
    double position[3];
    // A quaternion, as x, y, z, w.
    double rotation[4];
    // How far it goes in a second.
    double velocity[3];
    // The distance along its track's centreline.
    double along;
    // The distance to the right of that.
    double across;
    // The distance off the surface.
    double above;
} CamkitHostTarget;

// A track's surface, as slices that are evenly spaced from its start to its end.
typedef struct CamkitHostTrack {
    // Its `sizeof`.
    uint32_t size;
    // How many slices there are.
    uint32_t slice_count;
    // Six numbers for each slice: the point on its left edge, and then the point on its right. They last until this
    // host's next `camkit_host_get_track`.
    const double *edges;
    // The distance along its centreline.
    double length;
} CamkitHostTrack;

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Why this thread's last failed call failed, or "" if none has. The text lasts until another fails on this thread.
const char *camkit_host_last_error(void);

// The kind of this thread's last failure, whatever its status. A call that succeeds leaves it as it was.
CamkitHostErrorKind camkit_host_last_error_kind(void);

// Sends the log of every host and kit to `log`, or with null nowhere, as at first. It is called with `context`, from
// any thread but never from two at once, until this is next called.
CamkitHostStatus camkit_host_set_log(CamkitHostLog log, void *context);

// Like `camkit_host_set_log`, but `log` is called only inside the game's own calls: a line from one of camkit's threads
// waits for the next step of any host. Those threads block signals, which a garbage collector such as Mono's cannot bear.
CamkitHostStatus camkit_host_set_deferred_log(CamkitHostLog log,
                                              void *context);

// Gives camkit the whole of the file that a `CamkitHostReadFile` has been asked for. Call it once, inside that callback
// and on its thread. The bytes are copied, and need no NUL.
CamkitHostStatus camkit_host_give_file(const void *bytes, size_t length);

// The library's version, such as "1.0.0".
const char *camkit_host_version(void);

// Loads a config file and its kits, and starts play. `options` may be null. After a failure, `*host` is 0.
CamkitHostStatus camkit_host_open(const char *path, const CamkitHostOptions *options, CamkitHost *host);

// Like `camkit_host_open`, from TOML text. Its paths are relative to the working directory, or to the top of a pack.
CamkitHostStatus camkit_host_open_text(const char *config,
                                       const CamkitHostOptions *options,
                                       CamkitHost *host);

// Makes a host in its lobby, with no config. Link kits and register types, and then call `camkit_host_load` and
// `camkit_host_start`. `options` may be null. After a failure, `*host` is 0.
CamkitHostStatus camkit_host_create(const CamkitHostOptions *options, CamkitHost *host);

// Makes this file the config. Only the difference from the running one is applied, and nothing if it is refused.
CamkitHostStatus camkit_host_load(CamkitHost host, const char *path);

// Like `camkit_host_load`, from TOML text.
CamkitHostStatus camkit_host_load_text(CamkitHost host, const char *config);

// Opens the control socket, through which `camkit call` and other tools steer the game. With a null `socket` it uses
// `CAMKIT_SOCKET`, or else a private folder where they look by themselves. `path` may be null, and gets the one used.
CamkitHostStatus camkit_host_listen(CamkitHost host, const char *socket, const char **path);

// Closes the host's socket and kits, and frees all that it holds. A tool that is still connected is hung up on.
CamkitHostStatus camkit_host_close(CamkitHost host);

// Adds a kit that is compiled into the game, before a config that names its types is loaded. The entry and the kit's
// code must outlast the host. To link several, compile each with its own `-Dcamkit_kit=NAME`. Hosts share
// linked kits and registered types, so one thread at a time runs any of them, casts included, while the others wait.
CamkitHostStatus camkit_host_link_kit(CamkitHost host, const struct CamkitEntry *entry);

// Registers one of the game's own types, before a config that names it is loaded. `extension` says what it is:
// `CAMKIT_CAMERAS`, `CAMKIT_STAGES`, `CAMKIT_MOVERS` or `CAMKIT_ARBITERS`. The declaration is copied, but its functions
// and their `context` must outlast the host. `handle` may be null. After a failure, `*handle` is 0.
CamkitHostStatus camkit_host_register_type(CamkitHost host,
                                           const char *extension,
                                           const struct CamkitTypeDecl *declaration,
                                           CamkitHostTypeHandle *handle);

// Forgets one of the game's types. Whatever uses it is benched until it is registered again.
CamkitHostStatus camkit_host_dispose_type(CamkitHost host, CamkitHostTypeHandle handle);

// Leaves the lobby, and spawns the rigs.
CamkitHostStatus camkit_host_start(CamkitHost host);

// Despawns the rigs for the game's next level. Unless `path` is null, that file becomes the config, as with
// `camkit_host_load`; if it is refused, the present level plays on.
CamkitHostStatus camkit_host_begin_load_stage(CamkitHost host, const char *path);

// Spawns the rigs afresh.
CamkitHostStatus camkit_host_load_stage_complete(CamkitHost host);

// Reads the config and the kits now. The next frame's events tell what was applied or refused.
CamkitHostStatus camkit_host_reload(CamkitHost host);

// Records the game to a file on disk, for `camkit replay`, until the host closes. It replaces an earlier recording, and
// refuses any other file.
CamkitHostStatus camkit_host_record(CamkitHost host, const char *path);

// Saves everything that calls and steps have changed, kits' state included. The bytes last until this host's next
// `camkit_host_save_state`, or until it closes. After a failure, `*length` is 0.
CamkitHostStatus camkit_host_save_state(CamkitHost host, const void **bytes, size_t *length);

// Puts a saved state back. With the same build and config, later frames are the same bit for bit, in this process or
// another. A damaged one is refused, and changes nothing.
CamkitHostStatus camkit_host_load_state(CamkitHost host, const void *bytes, size_t length);

// Puts the positions, directions, rotations and lengths of calls, frames and casts in the game's own space. Call it before
// the first step. Configs, kits, lenses and props stay in metres with Y up, except a prop that is a place in the world.
CamkitHostStatus camkit_host_set_space(CamkitHost host,
                                       const CamkitHostSpace *space);

// The same, for the space of "unreal", "unity", "o3de", "godot", "bevy" or "camkit".
CamkitHostStatus camkit_host_set_space_preset(CamkitHost host, const char *name);

// Creates a target, or moves it evenly over the next step in which time passes.
CamkitHostStatus camkit_host_set_target(CamkitHost host,
                                        const char *name,
                                        const CamkitHostTransform *transform);

// Gives a handle for a target that exists, and is no group. After a failure, `*target` is 0.
CamkitHostStatus camkit_host_get_target_handle(CamkitHost host, const char *name, CamkitHostTargetHandle *target);

// Like `camkit_host_set_target` for an array of `count`, with no name to look up. Each target keeps any track that it
// rides. If one is refused, none moves. `targets` may be null if `count` is 0.
CamkitHostStatus camkit_host_set_targets(CamkitHost host,
                                         const CamkitHostTargetMove *targets,
                                         uint32_t count);

// Teleports a target. The cameras that follow it go along with their lag, and it crosses no trigger.
CamkitHostStatus camkit_host_warp_target(CamkitHost host,
                                         const char *name,
                                         const CamkitHostTransform *transform);

// Creates a target, or gives it its place at one of the game's fixed ticks. Steps then show it between its last two
// samples.
CamkitHostStatus camkit_host_add_target_sample(CamkitHost host,
                                               const char *name,
                                               const CamkitHostTransform *transform);

// Says how far the game is from its last fixed tick to its next, from 0 to 1. Give the fraction that it draws with.
CamkitHostStatus camkit_host_set_sample_fraction(CamkitHost host, double fraction);

// Like `camkit_host_set_target`, to a place on a track.
CamkitHostStatus camkit_host_set_track_position(CamkitHost host,
                                                const char *name,
                                                const CamkitHostTrackPosition *place);

// Like `camkit_host_warp_target`, to a place on a track.
CamkitHostStatus camkit_host_warp_target_on_track(CamkitHost host,
                                                  const char *name,
                                                  const CamkitHostTrackPosition *place);

// Removes a target or a group. Its cameras hold their pose until it is back.
CamkitHostStatus camkit_host_remove_target(CamkitHost host, const char *name);

// Makes that point the origin of later calls, frames and casts. No camera moves, and the config keeps its coordinates.
CamkitHostStatus camkit_host_rebase_origin(CamkitHost host, double x, double y, double z);

// Creates a group, or replaces its members with an array of `count`. `members` may be null if `count` is 0.
CamkitHostStatus camkit_host_set_group(CamkitHost host,
                                       const char *name,
                                       const CamkitHostMember *members,
                                       uint32_t count);

// Adds a member to a group, or replaces its weight and radius.
CamkitHostStatus camkit_host_add_group_member(CamkitHost host,
                                              const char *group,
                                              const CamkitHostMember *member);

// Takes a member out of a group.
CamkitHostStatus camkit_host_remove_group_member(CamkitHost host, const char *group, const char *target);

// Gives a handle for a camera such as "ch0/follow". It follows the camera when its rig moves to another channel. After
// a failure, `*camera` is 0.
CamkitHostStatus camkit_host_get_camera_handle(CamkitHost host, const char *name, CamkitHostCameraHandle *camera);

// Gives what a handle's camera is called now, for the calls that take a name. After a failure, `*name` is "".
CamkitHostStatus camkit_host_get_camera_name(CamkitHost host, CamkitHostCameraHandle camera, const char **name);

// Changes a prop that is a number, and keeps the camera's state. It is quick enough to call in every frame.
CamkitHostStatus camkit_host_set_number_prop(CamkitHost host,
                                             CamkitHostCameraHandle camera,
                                             const char *prop,
                                             double value);

// The same, for the stage at that position in the camera's `stages`, from 0.
CamkitHostStatus camkit_host_set_stage_number_prop(CamkitHost host,
                                                   CamkitHostCameraHandle camera,
                                                   uint32_t stage,
                                                   const char *prop,
                                                   double value);

// Switches that stage on or off.
CamkitHostStatus camkit_host_set_stage_enabled(CamkitHost host,
                                               CamkitHostCameraHandle camera,
                                               uint32_t stage,
                                               uint32_t enabled);

// Changes an array of `count` props of a camera such as "ch0/follow", and keeps its state. If one is refused, none changes.
CamkitHostStatus camkit_host_set_props(CamkitHost host,
                                       const char *camera,
                                       const CamkitHostProp *props,
                                       uint32_t count);

// The same, for the stage at that position in the camera's `stages`, from 0.
CamkitHostStatus camkit_host_set_stage_props(CamkitHost host,
                                             const char *camera,
                                             uint32_t stage,
                                             const CamkitHostProp *props,
                                             uint32_t count);

// The same, for the keys of the camera's `lens`, such as "fov".
CamkitHostStatus camkit_host_set_lens(CamkitHost host,
                                      const char *camera,
                                      const CamkitHostProp *keys,
                                      uint32_t count);

// Writes what calls have changed in a camera back to the config on disk, and keeps its comments. `file` may be null, and
// gets the file's path, or "" after a failure.
CamkitHostStatus camkit_host_save_props(CamkitHost host,
                                        const char *camera,
                                        const char **file);

// Adds a camera. `handle` may be null. After a failure, `*handle` is 0.
CamkitHostStatus camkit_host_add_camera(CamkitHost host,
                                        const CamkitHostNewCamera *camera,
                                        CamkitHostCameraHandle *handle);

// Removes a camera, such as "ch0/aim". A blend that it was in goes on from its last pose.
CamkitHostStatus camkit_host_remove_camera(CamkitHost host, const char *camera);

// Sets a camera's priority. The highest in a channel wins at the next step.
CamkitHostStatus camkit_host_set_priority(CamkitHost host, const char *camera, int32_t priority);

// Lets a camera take part in arbitration again. It now wins a tie.
CamkitHostStatus camkit_host_enable_camera(CamkitHost host, const char *camera);

// Takes a camera out of arbitration, and ends any dispatch of it.
CamkitHostStatus camkit_host_disable_camera(CamkitHost host, const char *camera);

// Has a camera drop its lag at the next step, as if it had just woken.
CamkitHostStatus camkit_host_settle_camera(CamkitHost host, const char *camera);

// Adds `amount` to the priority of every camera with the name `camera`, such as "follow", in each channel that has
// `target`, or with a null `target` in all. It replaces any influence from the same `source` on the same target.
CamkitHostStatus camkit_host_add_influence(CamkitHost host,
                                           const char *source,
                                           const char *target,
                                           const char *camera,
                                           int32_t amount);

// Removes the influence from that source on that target, if there is one.
CamkitHostStatus camkit_host_remove_influence(CamkitHost host, const char *source, const char *target);

// Has a core draw any camera, while arbitration goes on underneath. Give the `channel` that it serves and a null `core`,
// or `CAMKIT_HOST_NONE` and its name, such as "level/monitor".
CamkitHostStatus camkit_host_dispatch(CamkitHost host,
                                      uint32_t channel,
                                      const char *core,
                                      const char *camera);

// Ends a core's dispatch, if it has one. `channel` and `core` are as in `camkit_host_dispatch`.
CamkitHostStatus camkit_host_release_dispatch(CamkitHost host, uint32_t channel, const char *core);

// Makes a core's view the main one. `channel` and `core` are as in `camkit_host_dispatch`.
CamkitHostStatus camkit_host_set_main_view(CamkitHost host, uint32_t channel, const char *core);

// Cuts a channel to a new camera of any type, with an array of `count` props. `props` may be null if `count` is 0.
CamkitHostStatus camkit_host_pick_camera(CamkitHost host,
                                         uint32_t channel,
                                         const char *camera_type,
                                         const CamkitHostProp *props,
                                         uint32_t count);

// Cuts a channel back from its pick, if it has one.
CamkitHostStatus camkit_host_release_pick(CamkitHost host, uint32_t channel);

// Has the first `count` of the config's channels play. It applies at once, or at the start.
CamkitHostStatus camkit_host_set_active_channel_count(CamkitHost host, uint32_t count);

// Joins a player.
CamkitHostStatus camkit_host_enable_channel(CamkitHost host, uint32_t channel);

// Drops a player. The channel keeps its target.
CamkitHostStatus camkit_host_disable_channel(CamkitHost host, uint32_t channel);

// Stamps a channel's rig again. Onto its own channel, only the token changes. Onto another, the rig moves there, and
// swaps with any rig that is in the way.
CamkitHostStatus camkit_host_restamp(CamkitHost host, uint32_t channel, uint32_t to);

// Gives a channel a target or a group, which need not exist yet. Null takes its target away.
CamkitHostStatus camkit_host_set_channel_target(CamkitHost host, uint32_t channel, const char *target);

// Gives a channel a direction for up.
CamkitHostStatus camkit_host_set_up(CamkitHost host, uint32_t channel, double x, double y, double z);

// Has a channel's up lead away from a point, such as the centre of a planet.
CamkitHostStatus camkit_host_set_up_away_from(CamkitHost host, uint32_t channel, double x, double y, double z);

// Has a channel's up be its target's own.
CamkitHostStatus camkit_host_set_up_to_target(CamkitHost host, uint32_t channel);

// Lets the config decide a channel's up again.
CamkitHostStatus camkit_host_reset_up(CamkitHost host, uint32_t channel);

// Has a channel's following cameras work in the frame of a target, such as a train. With null they leave.
CamkitHostStatus camkit_host_set_aboard(CamkitHost host, uint32_t channel, const char *target);

// Takes a share of the shake and roll out of a channel's view: none at 0, and all at 1.
CamkitHostStatus camkit_host_set_reduced_motion(CamkitHost host, uint32_t channel, double amount);

// Sets a channel's input. Its cameras read it, and so does the mover of its target.
CamkitHostStatus camkit_host_set_input(CamkitHost host, uint32_t channel, const CamkitHostInput *input);

// Says what a channel's player is doing, such as "swimming", for arbiters and cameras to read.
CamkitHostStatus camkit_host_set_state(CamkitHost host, uint32_t channel, const char *state);

// Sets one of the config's `[values]` for a channel, or with `CAMKIT_HOST_NONE` for all.
CamkitHostStatus camkit_host_set_value(CamkitHost host, const char *name, double value, uint32_t channel);

// Shakes the cameras that have an `impulse` stage.
CamkitHostStatus camkit_host_add_impulse(CamkitHost host, const CamkitHostImpulse *impulse);

// Sets the screen's size in pixels, from which each view's aspect follows. It starts at 1920 by 1080.
CamkitHostStatus camkit_host_set_screen(CamkitHost host, double width, double height);

// Applies any reload that is ready, answers the control socket, and lets `dt` seconds pass. At `dt` 0, reloads and
// cuts apply while motion and input wait. `frame` may be null.
CamkitHostStatus camkit_host_step(CamkitHost host, double dt, CamkitHostFrame *frame);

// Like `camkit_host_step`, with the game's physics to answer the cameras' casts. `physics` may be null. It is
// called with `context`, on this thread, and only before this returns.
CamkitHostStatus camkit_host_step_with(CamkitHost host,
                                       double dt,
                                       CamkitHostPhysics physics,
                                       void *context,
                                       CamkitHostFrame *frame);

// Like `camkit_host_step_with`, where `real_dt` seconds pass for the cameras that have `clock = "real"`. With a `dt` of
// 0, a photo mode then flies through a paused game, and look and zoom that no such camera uses are dropped.
CamkitHostStatus camkit_host_step_real(CamkitHost host,
                                       double dt,
                                       double real_dt,
                                       CamkitHostPhysics physics,
                                       void *context,
                                       CamkitHostFrame *frame);

// Reads the latest frame again.
CamkitHostStatus camkit_host_get_frame(CamkitHost host, CamkitHostFrame *frame);

// Reads one of the latest frame's views.
CamkitHostStatus camkit_host_get_view(CamkitHost host, uint32_t index, CamkitHostView *view);

// Reads an output of one of the latest frame's views: a number from a camera's `outputs` or a kit, blended. If no camera in the
// view has set it, `*value` is 0 and `*found` is false. `found` may be null.
CamkitHostStatus camkit_host_get_output(CamkitHost host,
                                        uint32_t view,
                                        const char *name,
                                        double *value,
                                        bool *found);

// Gives the matrix from the eye's space to clip space for one of the latest frame's views. `matrix` has room for 16
// numbers, and gets four columns.
CamkitHostStatus camkit_host_get_projection(CamkitHost host,
                                            uint32_t view,
                                            CamkitHostDepth depth,
                                            double *matrix);

// Reads one of the latest frame's events, which are in the order that they happened.
CamkitHostStatus camkit_host_get_event(CamkitHost host, uint32_t index, CamkitHostEvent *event);

// Reads a target or a group, such as one that a mover moves.
CamkitHostStatus camkit_host_get_target(CamkitHost host, const char *name, CamkitHostTarget *target);

// Reads one of the config's tracks. It is too slow for every frame: read it again when the config or the origin changes.
CamkitHostStatus camkit_host_get_track(CamkitHost host,
                                       const char *name,
                                       CamkitHostTrack *track);

// Calls any method in docs/protocol.md. `params` is a JSON object, or null for none. `result` may be null; it gets
// JSON that lasts until this host's next `camkit_host_call`, or "" after a failure.
CamkitHostStatus camkit_host_call(CamkitHost host, const char *method, const char *params, const char **result);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* CAMKIT_HOST_H */
