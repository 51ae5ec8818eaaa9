/* The kit's end of wire 1, for a kit in C or C++. `camkit kit build --target wasm` links it in.
 * SPDX-License-Identifier: MIT OR Apache-2.0
 *
 * It reads each request, makes that call through the kit's own tables, and answers the kit's calls to its host by asking
 * over the wire. camkit's docs/wire.md defines the messages. */

#include "camkit.h"
#include <stdlib.h>
#include <string.h>

#define IMPORT(name) __attribute__((import_module("camkit"), import_name(#name))) name
size_t IMPORT(read_bytes)(void *place, size_t room);
size_t IMPORT(write_bytes)(const void *bytes, size_t count);
void __wasm_call_ctors(void);
extern const CamkitEntry camkit_kit;

enum { CREATE, SET_PROPS, DESTROY, SAVE, RESTORE, UPDATE };
enum { OUTCOME, CAST, LOG, COLUMN, SET_COLUMN, SET_BOUNDS, VALUE, CAST_FOR, SET_LAYERS, DRAW, GREETING, ABORT };
enum { NOTHING, INSTANCE, STATE, JOBS };
enum { BOOL, INT, FLOAT, TEXT, VECTOR, PER_AXIS, CURVE, CHOICE, TARGET, TRACK, CAMERA, OPTIONAL, LIST, RECORD };
enum { MAX_DEPTH = 16 };

/* Each struct's fields, in order: `d` a double, `u` and `U` unsigned in 32 and 64 bits, `i` and `I` signed, `L` a label.
 * `|` is the padding at either end of a struct that holds a double. */
#define VEC3 "ddd"
#define POSE VEC3 "dddd" VEC3 VEC3 "dd" "ddddd" "u|"
#define TRACK_POSITION "|uiddd"
#define JOB "Uuuuudd" POSE TRACK_POSITION "uuuu"

/* ---- Messages */

typedef struct {
  uint8_t *bytes;
  size_t len, room;
} Buffer;

static Buffer request, answer, reply;
static const uint8_t *next;

static void *checked(void *memory) {
  if (!memory) __builtin_trap();
  return memory;
}

static uint8_t *extend(Buffer *buffer, size_t count) {
  if (buffer->len + count > buffer->room) {
    buffer->room = 2 * (buffer->len + count);
    buffer->bytes = checked(realloc(buffer->bytes, buffer->room));
  }
  buffer->len += count;
  return buffer->bytes + buffer->len - count;
}

static void read_all(void *place, size_t count) {
  for (size_t done = 0; done < count;) done += read_bytes((uint8_t *)place + done, count - done);
}

static void receive(Buffer *buffer) {
  uint32_t len;
  read_all(&len, sizeof len);
  buffer->len = 0;
  read_all(extend(buffer, len), len);
  next = buffer->bytes;
}

static void put_bytes(const void *bytes, size_t count) {
  if (bytes) memcpy(extend(&reply, count), bytes, count);
}

static void put_unsigned(uint64_t number) {
  for (; number > 127; number >>= 7) *extend(&reply, 1) = (uint8_t)(number | 128);
  *extend(&reply, 1) = (uint8_t)number;
}

static void put_signed(int64_t number) { put_unsigned((uint64_t)number << 1 ^ (uint64_t)(number >> 63)); }

static void put_double(double number) { put_bytes(&number, sizeof number); }

static void put_text(const char *text) {
  const size_t len = text ? strlen(text) : 0;
  put_unsigned(len);
  put_bytes(text, len);
}

static void begin(void) {
  reply.len = 0;
  extend(&reply, sizeof(uint32_t));
}

static void begin_reply(unsigned kind) {
  begin();
  put_unsigned(kind);
}

static void send(void) {
  const uint32_t len = (uint32_t)(reply.len - sizeof len);
  memcpy(reply.bytes, &len, sizeof len);
  for (size_t done = 0; done < reply.len;) done += write_bytes(reply.bytes + done, reply.len - done);
}

static _Noreturn void give_up(const char *cause) {
  begin_reply(ABORT);
  put_text(cause);
  send();
  __builtin_trap();
}

static void take_bytes(void *place, size_t count) {
  memcpy(place, next, count);
  next += count;
}

static uint64_t take_unsigned(void) {
  uint64_t number = 0;
  for (unsigned shift = 0;; shift += 7) {
    number |= (uint64_t)(*next & 127) << shift;
    if (*next++ < 128) return number;
  }
}

static size_t take_count(void) { return (size_t)take_unsigned(); }

static int64_t take_signed(void) {
  const uint64_t number = take_unsigned();
  return (int64_t)(number >> 1 ^ -(number & 1));
}

/* ---- Structs */

static uint8_t *aligned(const uint8_t *place, char field) {
  const uintptr_t mask = field == 'L' ? 0 : field == 'u' || field == 'i' ? 3 : 7;
  return (uint8_t *)(((uintptr_t)place + mask) & ~mask);
}

static void take_fields(void *first, const char *fields) {
  for (uint8_t *place = first; *fields; fields++) {
    place = aligned(place, *fields);
    switch (*fields) {
    case 'd': take_bytes(place, 8), place += 8; break;
    case 'u': *(uint32_t *)place = (uint32_t)take_unsigned(), place += 4; break;
    case 'i': *(int32_t *)place = (int32_t)take_signed(), place += 4; break;
    case 'U': *(uint64_t *)place = take_unsigned(), place += 8; break;
    case 'I': *(int64_t *)place = take_signed(), place += 8; break;
    case 'L': take_bytes(memset(place, 0, sizeof(CamkitLabel)), take_count()), place += sizeof(CamkitLabel); break;
    }
  }
}

static void put_fields(const void *first, const char *fields) {
  for (const uint8_t *place = first; *fields; fields++) {
    place = aligned(place, *fields);
    switch (*fields) {
    case 'd': put_bytes(place, 8), place += 8; break;
    case 'u': put_unsigned(*(const uint32_t *)place), place += 4; break;
    case 'i': put_signed(*(const int32_t *)place), place += 4; break;
    case 'U': put_unsigned(*(const uint64_t *)place), place += 8; break;
    }
  }
}

/* Reads a list into a buffer that is used again by the next update. */
static void *take_list(Buffer *buffer, size_t size, const char *fields, size_t *count) {
  *count = take_count();
  buffer->len = 0;
  uint8_t *items = extend(buffer, *count * size);
  for (size_t item = 0; item < *count; item++) take_fields(items + item * size, fields);
  return items;
}

/* ---- Props */

static void take_value(CamkitRawValue *value) {
  switch (value->tag = (uint32_t)take_unsigned()) {
  case CAMKIT_VALUE_BOOL:
  case CAMKIT_VALUE_INDEX: value->integer = (int64_t)take_unsigned(); break;
  case CAMKIT_VALUE_INT: value->integer = take_signed(); break;
  case CAMKIT_VALUE_FLOAT: take_fields(&value->number, "d"); break;
  case CAMKIT_VALUE_VECTOR: take_fields(value->vector, VEC3); break;
  case CAMKIT_VALUE_TEXT: {
    const size_t len = take_count();
    char *text = checked(calloc(len + 1, 1));
    take_bytes(text, len);
    for (size_t letter = 0; letter < len; letter++) text[letter] = text[letter] ? text[letter] : ' ';
    value->text = text;
    break;
  }
  case CAMKIT_VALUE_LIST: {
    value->count = take_count();
    CamkitRawValue *items = checked(calloc(value->count + 1, sizeof *items));
    for (size_t item = 0; item < value->count; item++) take_value(&items[item]);
    value->items = items;
    break;
  }
  }
}

static void free_value(const CamkitRawValue *value) {
  for (size_t item = 0; item < value->count; item++) free_value(&value->items[item]);
  free((void *)value->items);
  free((void *)value->text);
}

static void put_value(const CamkitRawValue *value) {
  put_unsigned(value->tag <= CAMKIT_VALUE_LIST ? value->tag : CAMKIT_VALUE_NONE);
  switch (value->tag) {
  case CAMKIT_VALUE_BOOL: put_unsigned(value->integer != 0); break;
  case CAMKIT_VALUE_INDEX: put_unsigned((uint32_t)value->integer); break;
  case CAMKIT_VALUE_INT: put_signed(value->integer); break;
  case CAMKIT_VALUE_FLOAT: put_double(value->number); break;
  case CAMKIT_VALUE_VECTOR: put_fields(value->vector, VEC3); break;
  case CAMKIT_VALUE_TEXT: put_text(value->text); break;
  case CAMKIT_VALUE_LIST:
    put_unsigned(value->count);
    for (size_t item = 0; item < value->count; item++) put_value(&value->items[item]);
    break;
  }
}

static int is(const char *text, const char *wanted) { return text && strcmp(text, wanted) == 0; }

static void put_props(const CamkitPropDecl *props, size_t count, unsigned depth);

static void put_kind(const CamkitPropDecl *prop, unsigned depth) {
  const CamkitPropDecl *only = prop->item_count == 1 ? prop->items : NULL;
  if (depth > MAX_DEPTH) give_up("its props nest more than 16 deep");
  switch (prop->kind) {
  case CAMKIT_PROP_BOOL: put_unsigned(BOOL); break;
  case CAMKIT_PROP_INT: put_unsigned(INT); break;
  case CAMKIT_PROP_FLOAT: put_unsigned(only && only->kind == CAMKIT_PROP_VECTOR ? PER_AXIS : FLOAT); break;
  case CAMKIT_PROP_TEXT: put_unsigned(TEXT); break;
  case CAMKIT_PROP_VECTOR: put_unsigned(VECTOR); break;
  case CAMKIT_PROP_TARGET: put_unsigned(TARGET); break;
  case CAMKIT_PROP_TRACK: put_unsigned(TRACK); break;
  case CAMKIT_PROP_CAMERA: put_unsigned(CAMERA); break;
  case CAMKIT_PROP_CHOICE:
    put_unsigned(CHOICE);
    put_unsigned(prop->item_count);
    for (size_t item = 0; item < prop->item_count; item++) put_text(prop->items[item].name);
    break;
  case CAMKIT_PROP_OPTIONAL:
  case CAMKIT_PROP_LIST:
    if (!only) give_up("an optional prop or a list must have exactly one item");
    if (prop->kind == CAMKIT_PROP_LIST && is(only->unit, CAMKIT_UNIT_KEY)) {
      put_unsigned(CURVE);
    } else {
      put_unsigned(prop->kind == CAMKIT_PROP_LIST ? LIST : OPTIONAL);
      put_kind(only, depth + 1);
    }
    break;
  case CAMKIT_PROP_RECORD:
    put_unsigned(RECORD);
    put_props(prop->items, prop->item_count, depth + 1);
    break;
  default: give_up("a prop is of an unknown kind");
  }
}

static void put_props(const CamkitPropDecl *props, size_t count, unsigned depth) {
  static const char *const PLACES[] = {CAMKIT_UNIT_PLACE_X, CAMKIT_UNIT_PLACE_Y, CAMKIT_UNIT_PLACE_Z, CAMKIT_UNIT_PLACE};
  put_unsigned(count);
  for (const CamkitPropDecl *prop = props; prop < props + count; prop++) {
    const int has_range = prop->min != 0 || prop->max != 0;
    unsigned place = 0;
    while (place < 4 && !is(prop->unit, PLACES[place])) place++;
    put_text(prop->name);
    put_text(prop->help);
    put_kind(prop, depth);
    put_value(&prop->default_value);
    put_double(has_range ? prop->min : -INFINITY);
    put_double(has_range ? prop->max : INFINITY);
    put_text(place < 4 ? "m" : prop->unit);
    put_unsigned(place < 4);
    if (place < 4) put_unsigned(place);
  }
}

/* ---- The host, as the kit sees it */

static int is_updating;
static uint32_t is_drawing;

/* Sends a question, and reads the answer into `place` unless there is none. */
static uint32_t ask(void *place, const char *fields) {
  send();
  receive(&answer);
  if (!take_unsigned()) return 0;
  take_fields(place, fields);
  return 1;
}

static void put_sweep(const double (*from)[3], const double (*to)[3], double radius) {
  put_fields(from, VEC3);
  put_fields(to, VEC3);
  put_double(radius);
}

static uint32_t cast(void *context, const double (*from)[3], const double (*to)[3], double radius, CamkitHit *hit) {
  begin_reply(CAST);
  put_sweep(from, to, radius);
  return ask(hit, "d" VEC3);
}

static uint32_t cast_for(void *context, size_t job, const double (*from)[3], const double (*to)[3], double radius,
                         CamkitRawContact *contact) {
  begin_reply(CAST_FOR);
  put_unsigned(job);
  put_sweep(from, to, radius);
  if (!ask(&contact->hit, "d" VEC3)) return 0;
  contact->has_id = (uint32_t)take_unsigned();
  contact->id = contact->has_id ? take_unsigned() : 0;
  contact->carrier = take_unsigned() ? (uint32_t)take_unsigned() : CAMKIT_NONE;
  return 1;
}

static void set_layers(void *context, size_t job, const char *const *names, size_t count) {
  if (count > CAMKIT_MAX_LAYERS) give_up("a cast takes at most 16 layers");
  for (size_t layer = 0; layer < count; layer++) {
    if (!names[layer] || strlen(names[layer]) - 1 > 62) give_up("a layer's name has from 1 to 63 bytes");
  }
  begin_reply(SET_LAYERS);
  put_unsigned(job);
  put_unsigned(count);
  send();
  for (size_t layer = 0; layer < count; layer++) begin(), put_text(names[layer]), send();
}

static void write_log(void *context, const char *text) {
  if (is_updating) begin_reply(LOG), put_text(text), send();
}

static void begin_named(unsigned kind, uint64_t whose, const char *name) {
  begin_reply(kind);
  put_unsigned(whose);
  put_text(name);
}

static uint32_t get_column(void *context, size_t job, const char *name, double *value) {
  begin_named(COLUMN, job, name);
  return ask(value, "d");
}

static void set_column(void *context, size_t job, const char *name, double value) {
  begin_named(SET_COLUMN, job, name);
  put_double(value);
  send();
}

static uint32_t get_value(void *context, uint32_t channel, const char *name, double *value) {
  begin_named(VALUE, channel, name);
  return ask(value, "d");
}

static void set_bounds(void *context, size_t job, const CamkitBounds *bounds) {
  begin_reply(SET_BOUNDS);
  put_unsigned(job);
  put_fields(bounds, VEC3 VEC3 "u");
  send();
}

static uint32_t get_is_drawing(void *context) { return is_drawing; }

static void draw_line(void *context, size_t job, const double (*from)[3], const double (*to)[3], uint32_t color) {
  if (!is_drawing) return;
  begin_reply(DRAW);
  put_unsigned(job);
  put_fields(from, VEC3);
  put_fields(to, VEC3);
  put_unsigned(color);
  send();
}

static const void *host_extension(void *context, const char *name) {
  static const CamkitColumnTable columns = {get_column, set_column};
  static const CamkitBoundsTable bounds = {set_bounds};
  static const CamkitValueTable values = {get_value};
  static const CamkitCastTable casts = {cast_for, set_layers};
  static const CamkitDrawingTable drawing = {get_is_drawing, draw_line};
  if (is(name, CAMKIT_COLUMNS)) return &columns;
  if (is(name, CAMKIT_BOUNDS)) return &bounds;
  if (is(name, CAMKIT_VALUES)) return &values;
  if (is(name, CAMKIT_CASTS)) return &casts;
  return is(name, CAMKIT_DRAWING) ? &drawing : NULL;
}

/* ---- Calls */

/* Starts an outcome, and says whether what the call returns is to follow. */
static int succeeded(CamkitFailure failure, unsigned returned) {
  begin_reply(OUTCOME);
  put_unsigned(failure != NULL);
  failure ? put_text(failure) : put_unsigned(returned);
  return !failure;
}

#define TAKE(list, count, fields)                                          \
  do {                                                                     \
    static Buffer buffer;                                                  \
    scene.list = take_list(&buffer, sizeof *scene.list, fields, &scene.count); \
  } while (0)

static void update(const CamkitTypeDecl *type) {
  static const CamkitHostTable host = {NULL, cast, write_log, host_extension};
  /* It keeps its tracks from one update to the next. */
  static CamkitRawScene scene = {.host = &host};
  static Buffer job_buffer;
  take_fields(&scene.time, "dd");
  TAKE(targets, target_count, VEC3 "dddd" VEC3 "d" TRACK_POSITION "uuu");
  TAKE(members, member_count, "udd");
  TAKE(inputs, input_count, "dd" "dd" "dd" "dU");
  TAKE(buttons, button_count, "L");
  TAKE(states, state_count, "L");
  TAKE(tugs, tug_count, VEC3 "ddd" "uuu");
  TAKE(tags, tag_count, "L");
  TAKE(impulses, impulse_count, "d" VEC3 VEC3 "Luu");
  TAKE(candidates, candidate_count, "uuI" POSE "du");
  if (take_unsigned()) {
    TAKE(tracks, track_count, "uuu");
    TAKE(samples, sample_count, "d" VEC3 VEC3 VEC3 "d");
  }
  size_t count;
  CamkitJob *jobs = take_list(&job_buffer, sizeof *jobs, JOB, &count);
  is_drawing = (uint32_t)take_unsigned();

  is_updating = 1;
  const CamkitFailure failure = type->update(type->context, &scene, jobs, count);
  is_updating = 0;
  if (!succeeded(failure, JOBS)) return;
  put_unsigned(count);
  for (size_t job = 0; job < count; job++) put_fields(&jobs[job], JOB);
}

static void make_call(const CamkitTypeDecl *type) {
  const uint64_t call = take_unsigned();
  uint64_t instance = call == CREATE || call == UPDATE ? 0 : take_unsigned();
  CamkitRawValue props = {0};
  const uint8_t *state = NULL;
  size_t len = 0;
  switch (call) {
  case CREATE:
    take_value(&props);
    if (succeeded(type->create(type->context, &props, &instance), INSTANCE)) put_unsigned(instance);
    break;
  case SET_PROPS:
    take_value(&props);
    succeeded(type->set_props(type->context, instance, &props), NOTHING);
    break;
  case DESTROY: succeeded(type->destroy(type->context, instance), NOTHING); break;
  case SAVE:
    if (succeeded(type->save(type->context, instance, &state, &len), STATE)) put_unsigned(state ? len : 0), put_bytes(state, len);
    break;
  case RESTORE:
    len = take_count();
    succeeded(type->restore(type->context, instance, next, len), NOTHING);
    break;
  case UPDATE: update(type); break;
  }
  free_value(&props);
  send();
}

static void put_declaration(unsigned role, const CamkitTypeDecl *type) {
  if (!(type->create && type->set_props && type->destroy && type->save && type->restore && type->update)) {
    give_up("a type lacks one of `create`, `set_props`, `destroy`, `save`, `restore` and `update`");
  }
  put_unsigned(role);
  put_text(type->name);
  put_text(type->description);
  put_props(type->props, type->prop_count, 0);
  put_fields(&type->flags, "uu" "ddddd");
}

__attribute__((export_name("camkit_wire_1"))) void camkit_wire_1(void) {
  static const char *const ROLES[] = {CAMKIT_CAMERAS, CAMKIT_STAGES, CAMKIT_MOVERS, CAMKIT_ARBITERS};
  static const CamkitTypeTable no_types;
  __wasm_call_ctors();
  if (!camkit_kit.extension) give_up("its entry has no `extension` function");
  void *context = NULL;
  const CamkitFailure failure = camkit_kit.open ? camkit_kit.open(&context) : NULL;
  if (failure) give_up(failure);

  const CamkitTypeTable *tables[4];
  size_t count = 0;
  for (unsigned role = 0; role < 4; role++) {
    const CamkitTypeTable *table = camkit_kit.extension(context, ROLES[role]);
    tables[role] = table ? table : &no_types;
    count += tables[role]->count;
  }
  begin_reply(GREETING);
  put_text(camkit_kit.name);
  put_text(camkit_kit.version);
  put_text(camkit_kit.license);
  put_text(camkit_kit.description);
  put_unsigned(count);
  for (unsigned role = 0; role < 4; role++) {
    for (size_t type = 0; type < tables[role]->count; type++) put_declaration(role, &tables[role]->types[type]);
  }
  send();

  for (;;) {
    receive(&request);
    size_t type = take_count(), role = 0;
    for (; type >= tables[role]->count; role++) type -= tables[role]->count;
    make_call(&tables[role]->types[type]);
  }
}

/* ---- What the C library asks of its system, even for `snprintf` or `assert`. What is printed goes nowhere. */

#define SYSTEM(name) __imported_wasi_snapshot_preview1_##name
enum { BAD_DESCRIPTOR = 8 };
int32_t SYSTEM(fd_write)(int32_t file, int32_t parts, int32_t count, int32_t written) { return BAD_DESCRIPTOR; }
int32_t SYSTEM(fd_seek)(int32_t file, int64_t offset, int32_t whence, int32_t place) { return BAD_DESCRIPTOR; }
int32_t SYSTEM(fd_fdstat_get)(int32_t file, int32_t status) { return BAD_DESCRIPTOR; }
int32_t SYSTEM(fd_close)(int32_t file) { return BAD_DESCRIPTOR; }
void SYSTEM(proc_exit)(int32_t status) { give_up("it called `exit`"); }
