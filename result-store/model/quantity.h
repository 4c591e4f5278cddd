/* A quantity says what a row measures, whoever measured it. */
#pragma once

#include <glib.h>

typedef enum {
    BR_CATEGORY_COMPUTE,
    BR_CATEGORY_MEMORY,
    BR_CATEGORY_TRANSFER,
    BR_CATEGORY_LATENCY,
    BR_CATEGORY_OTHER, /* applications, and quantities that benchrun does not know */
    BR_CATEGORY_COUNT,
} BrCategory;

typedef struct {
    const char *name;
    const char *title;
    BrCategory category;
    const char *limit; /* the member of a device's "limits" that bounds it, or NULL when none does */
} BrQuantity;

/* A quantity whose time includes a transfer over the bus is named as the plain one with this suffix. */
#define BR_QUANTITY_BUS_SUFFIX "-pcie"

/* The levels of a memory hierarchy are read off its curves: "level-l1-size", "level-l2-far-latency", ... */
#define BR_QUANTITY_LEVEL_PREFIX "level-"

/* NULL for NULL, for an unknown name, and for the forms with BR_QUANTITY_BUS_SUFFIX. Users' profiles may name
 * quantities of their own. */
const BrQuantity *br_quantity_find(const char *name);

/* Every name (const char *) that it finds. */
GPtrArray *br_quantity_names(void);

/* Takes any name, or NULL. */
BrCategory br_quantity_category(const char *name);

const char *br_category_name(BrCategory category);
