/* A profile's <Option>: a menu, or free text. */
#pragma once

#include "runner/profile/definition.h"

typedef enum {
    BR_ROLE_SWEEP,   /* every entry runs, each in a process of its own */
    BR_ROLE_SELECT,  /* it only selects rows, which one process measures, and passes no argument */
    BR_ROLE_SETTING, /* only the default runs */
} BrRole;

typedef struct {
    char *name;
    char *value; /* shell text; never NULL */
} BrEntry;

typedef struct {
    char *identifier;
    char *display_name;
    char *prefix; /* never NULL, as is the postfix */
    char *postfix;
    BrRole role;
    gboolean free_text;
    char *default_value; /* of free text, or NULL */
    GPtrArray *entries;  /* of BrEntry; a menu that is made for this machine may be empty */
    guint default_entry; /* from 0 */
} BrOption;

/* A menu with no entries yet. */
BrOption *br_option_new(const char *identifier);
void br_option_free(BrOption *option);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(BrOption, br_option_free)

void br_option_add_entry(BrOption *option, const char *name, const char *value);

/* Whether `name` is the option's identifier or display name. Case is ignored, here and below. */
gboolean br_option_is_called(const BrOption *option, const char *name);

/* The entry whose name, short name or else value is `text`; NULL when there is none. */
const BrEntry *br_option_find_entry(const BrOption *option, const char *text);

/* The name as descriptions show it, less a remark in brackets. */
char *br_entry_short_name(const BrEntry *entry);
