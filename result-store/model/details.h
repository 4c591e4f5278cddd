/* The members of a "details" object that code branches on are fields of the struct that holds the object. It
 * keeps every member as it was read, in order; a field that is set takes its member's place in what is
 * written. To drop such a member, unset the field and delete the member. */
#pragma once

#include <stddef.h>

#include "result-store/model/json.h"

typedef struct {
    const char *name; /* NULL ends a table */
    /* JSON_TRUE for a gboolean, JSON_REAL for a double, JSON_STRING for an owned char *, and JSON_OBJECT for
     * an owned json_t *. FALSE, NAN and NULL mean unset. JSON_FALSE is a gboolean that any member but
     * false and null sets. */
    json_type type;
    gsize offset;
} BrDetail;

#define BR_DETAIL(Owner, field, type)                                                                        \
    {                                                                                                        \
#field, type, offsetof(Owner, field)                                                                 \
    }

/* Replaces the fields of `owner`. NULL `details` unsets them all, which frees them. */
void br_details_read(const BrDetail *table, gpointer owner, const json_t *details);

/* A new object of `details`, which may be NULL, and the fields of `owner`. */
json_t *br_details_to_json(const BrDetail *table, gconstpointer owner, json_t *details);
