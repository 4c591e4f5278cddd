/* A result: a named set of identities and the rows that they measured. */
#pragma once

#include "result-store/model/row.h"

/* Far above real use; a file past them is refused rather than allowed to exhaust memory. */
#define BR_MAX_IDENTITIES 100000
#define BR_MAX_ROWS 100000

typedef struct {
    char *title;           /* never NULL */
    char *description;     /* may be NULL */
    json_t *details;       /* anything else worth keeping */
    GPtrArray *identities; /* of BrIdentity, in order; ids are unique */
    GPtrArray *rows;       /* of BrRow, in order; pairing keys are unique */
    GPtrArray *warnings;   /* of char *: what reading had to skip or assume, for the caller to print */
    /* Private. A system's id and a row's definition must not change once added. */
    GHashTable *identities_by_id;
    GHashTable *rows_by_key;
    GHashTable *repeats;
} BrResult;

BrResult *br_result_new(const char *title);
void br_result_free(BrResult *result);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BrResult, br_result_free)

/* Takes `identity` and returns it. If its id is taken, "-2", "-3", ... is appended. */
BrIdentity *br_result_add_identity(BrResult *result, BrIdentity *identity);
BrIdentity *br_result_find_identity(const BrResult *result, const char *id);
void br_result_rename_identity(BrResult *result, BrIdentity *identity, const char *id);

/* The identity that ran last; of those with the same or no time, the last in order. NULL when there is none.
 */
BrIdentity *br_result_latest_identity(const BrResult *result);

/* Takes `row` and returns it as a new row. If an earlier row is named alike, its occurrence is raised. */
BrRow *br_result_add_row(BrResult *result, BrRow *row);

/* The row that pairs with `definition`, which is copied in when there is none. */
BrRow *br_result_row_for(BrResult *result, const BrRow *definition);

/* Takes `value` into the row that pairs with `definition`, converting it to that row's unit. It
 * replaces no value: a row that has one, or whose unit or direction disagrees, gets a further occurrence. */
void br_result_put_value(BrResult *result, const BrRow *definition, const BrIdentity *identity,
                         BrValue *value);

/* Moves all of `other` into `result` and frees it. Rows that pair are joined, in `result`'s unit. */
void br_result_merge(BrResult *result, BrResult *other);

/* The same into `*all`, which starts as NULL. Fails when the whole is past the caps. */
gboolean br_result_join(BrResult **all, BrResult *part, GError **error);

/* Drop what `keep` returns FALSE for. Rows left with no value go with their identities. */
void br_result_filter_identities(BrResult *result, gboolean (*keep)(const BrIdentity *, gconstpointer),
                                 gconstpointer data);
void br_result_filter_rows(BrResult *result, gboolean (*keep)(const BrRow *, gconstpointer),
                           gconstpointer data);
void br_result_drop_empty_rows(BrResult *result);

/* Fails when the result holds more than BR_MAX_IDENTITIES or BR_MAX_ROWS. Readers call it as they go. */
gboolean br_result_check_size(const BrResult *result, GError **error);

void br_result_warn(BrResult *result, const char *format, ...) G_GNUC_PRINTF(2, 3);
