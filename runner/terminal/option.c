#include "runner/terminal/option.h"

#include "result-store/model/number.h"

gboolean br_option_number(const char *option, const char *text, double min, double max, double *number,
                          GError **error)
{
    return !text || (br_number_parse(text, number) && *number >= min && *number <= max) ||
           br_fail(error, BR_ERROR_USAGE, "%s takes a number from %g to %g, not '%s'", option, min, max,
                   text);
}

gboolean br_option_count(const char *option, const char *text, guint min, guint max, guint *count,
                         GError **error)
{
    guint64 parsed = *count;
    if (text && !g_ascii_string_to_unsigned(text, 10, min, max, &parsed, NULL))
        return br_fail(error, BR_ERROR_USAGE, "%s takes a whole number from %u to %u, not '%s'", option, min,
                       max, text);
    *count = (guint)parsed;
    return TRUE;
}
