/* Parses a JSON document a piece at a time. A tree takes 5 to 80 times the memory of its text, so each piece
 * is measured before it is parsed. All texts end with a NUL, and errors give the line and column. */
#pragma once

#include "result-store/model/json.h"

/* Of one piece's tree. That much fills a process of 512 MB. */
#define BR_JSON_MAX_TREE_BYTES ((gsize)448 << 20)

/* Fails, with no line, when the tree of the value that `text` starts with would be past the limit. */
gboolean br_json_check_size(const char *text, GError **error);

/* A place in a document, at which a value starts. */
typedef struct {
    const char *text; /* the whole document */
    const char *at;
} BrJsonPlace;

/* Parses the value at `place`, and moves past it. */
json_t *br_json_take(BrJsonPlace *place, GError **error);

/* A member that may be too large to parse at once. */
typedef struct {
    const char *name;  /* NULL ends a list */
    char opening;      /* '[' or '{'; a member of another type is parsed like the rest */
    BrJsonPlace place; /* is set where it is found; starts zeroed */
} BrJsonBulk;

/* The same, except that an object's members in `bulk` are left out, for br_json_each(). */
json_t *br_json_take_outline(BrJsonPlace *place, BrJsonBulk *bulk, GError **error);

/* Must move `place` past the item. `name` is NULL in an array. */
typedef gboolean (*BrJsonVisit)(BrJsonPlace *place, const char *name, gpointer data, GError **error);

/* Visits the items of the array or object at `place`, and moves past it. A zeroed place has none. */
gboolean br_json_each(BrJsonPlace *place, BrJsonVisit visit, gpointer data, GError **error);

/* Fails unless only white space is left at `place`. */
gboolean br_json_check_end(const BrJsonPlace *place, GError **error);

/* For a reading that failed: puts the document's first fault of syntax, if it has one, in place of `*error`,
 * which may be a mere consequence. A large document is not searched. */
void br_json_prefer_syntax_error(const char *text, GError **error);
