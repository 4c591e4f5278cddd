/* Declaring command-line options, parsing them, and reading their values. A bad value is a usage error. */
#pragma once

#include <stddef.h>

#include "result-store/model/error.h"

/* A row of a static table, which `{0}` ends. A table describes the members of one struct. */
typedef struct BrCommandOption BrCommandOption;
struct BrCommandOption {
    const char *name;  /* without the dashes */
    const char *value; /* "FILE"; NULL for a flag */
    const char *help;
    char letter; /* or 0 */
    GOptionArg kind;
    gsize offset;
    const BrCommandOption *group; /* if set, the row stands for all rows of this table */
};

/* The member's type decides the kind: a gboolean is a flag, a char * keeps the last value, and a GStrv keeps
 * them all. Text is taken as bytes, so that it reads the same in every locale. The last argument is the help,
 * which `.letter = 'o'` may follow. */
#define BR_OPTION(Type, member, long_name, placeholder, ...)                                                      \
    {                                                                                                             \
        .name = (long_name), .value = (placeholder), .offset = offsetof(Type, member),                          \
     .kind = _Generic(((Type *)NULL)->member, gboolean: G_OPTION_ARG_NONE, char *: G_OPTION_ARG_FILENAME,    \
                      GStrv: G_OPTION_ARG_FILENAME_ARRAY), .help = __VA_ARGS__ \
    }

/* The options of `table`, which describes the struct that `member` is. */
#define BR_OPTION_GROUP(Type, member, table)                                                                 \
    {                                                                                                        \
        .group = (table), .offset = offsetof(Type, member)                                                   \
    }

/* Every BrCommandOption of `table`, which may be NULL, with each group's rows in place of the group. */
GArray *br_options_flatten(const BrCommandOption *table);

/* Parses `argv`, but for its first word, into `target`: the zeroed struct that `table` describes. Returns the
 * operands, or NULL. -h and --help set `help`. Call br_options_clear() afterwards in either case. */
GStrv br_options_parse(const BrCommandOption *table, gpointer target, char **argv, gboolean *help,
                       GError **error);
void br_options_clear(const BrCommandOption *table, gpointer target);

/* Reads the value of a numeric option into `number`, which keeps its default when `text` is NULL. */
gboolean br_option_number(const char *option, const char *text, double min, double max, double *number,
                          GError **error);
gboolean br_option_percent(const char *option, const char *text, double max, double *fraction,
                           GError **error);
gboolean br_option_count(const char *option, const char *text, guint min, guint max, guint *count,
                         GError **error);

/* `given`, else the value of the environment's `variable` unless that is empty, else NULL. */
const char *br_option_or_variable(const char *given, const char *variable);
