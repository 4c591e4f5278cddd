/* Conveniences over jansson. Its objects keep insertion order, so they also serve as the model's ordered
 * maps. */
#pragma once

#include <glib.h>
#include <jansson.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(json_t, json_decref)

/* A JSON string from any bytes: what is not UTF-8 becomes U+FFFD. */
json_t *br_json_text(const char *text);

/* Each sets one member, and leaves it out when the text is NULL, the number not finite or the container
 * empty. */
void br_json_set_text(json_t *object, const char *name, const char *text);
void br_json_set_number(json_t *object, const char *name, double number);
void br_json_set_filled(json_t *object, const char *name, json_t *container);

/* Lenient getters: NULL and NAN when `object` is NULL, or the member is absent or of another type. */
const char *br_json_get_text(const json_t *object, const char *name);
double br_json_get_number(const json_t *object, const char *name);

/* The member if it has `type` (JSON_REAL takes integers, JSON_TRUE both booleans); NULL if absent or null.
 * A member of another type, or a missing `required` one, also sets `*error` unless that is set already,
 * so a reader can fetch all its members and test once. */
json_t *br_json_member(const json_t *object, const char *name, json_type type, gboolean required,
                       GError **error);

/* The same for a string, and for a whole number from 0 to G_MAXINT32, which is 0 when absent or refused. */
const char *br_json_member_text(const json_t *object, const char *name, gboolean required, GError **error);
guint br_json_member_count(const json_t *object, const char *name, gboolean required, GError **error);

/* Adds to `warnings` (of char *), unless it is there or they are very many, one for each key of `object` that
 * is not among `known`, which NULL ends. Each starts with `place`. */
void br_json_warn_of_unknown_keys(json_t *object, const char *const *known, const char *place,
                                  GPtrArray *warnings);

/* Parses a whole document. The error gives line and column. */
json_t *br_json_parse(const char *text, gsize size, GError **error);

/* Appends `json` and a newline, on one line or indented. Numbers take the fewest digits that read back
 * exactly, and what is unprintable is escaped. */
void br_json_append(GString *out, const json_t *json, gboolean indented);
