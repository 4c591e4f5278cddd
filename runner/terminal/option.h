/* Declaring command-line options, and reading their values. A bad value is a usage error. */
#pragma once

#include "result-store/model/error.h"

/* An entry for a GOptionEntry list. Text is taken as bytes, so that it reads the same in every locale. */
#define BR_OPTION_TEXT(name, letter, target, value, help)                                                    \
    {                                                                                                        \
        name, letter, 0, G_OPTION_ARG_FILENAME, target, help, value                                          \
    }
#define BR_OPTION_LIST(name, letter, target, value, help)                                                    \
    {                                                                                                        \
        name, letter, 0, G_OPTION_ARG_FILENAME_ARRAY, target, help, value                                    \
    }
#define BR_OPTION_FLAG(name, letter, target, help)                                                           \
    {                                                                                                        \
        name, letter, 0, G_OPTION_ARG_NONE, target, help, NULL                                               \
    }
#define BR_OPTION_END                                                                                        \
    {                                                                                                        \
        NULL, 0, 0, G_OPTION_ARG_NONE, NULL, NULL, NULL                                                      \
    }

/* Reads the value of a numeric option into `number`, which keeps its default when `text` is NULL. */
gboolean br_option_number(const char *option, const char *text, double min, double max, double *number,
                          GError **error);
gboolean br_option_count(const char *option, const char *text, guint min, guint max, guint *count,
                         GError **error);
