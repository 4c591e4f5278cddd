#include "runner/cli/format-help.h"

#include "result-store/formats/common/format.h"

static char *list_formats(gboolean writers)
{
    GString *text = g_string_new("\nFormats:\n");
    for (const BrFormat *const *format = br_formats; *format; format++)
        if (writers ? (*format)->write != NULL : (*format)->read != NULL)
            g_string_append_printf(text, "  %-18s %s\n", (*format)->name, (*format)->summary);
    return g_string_free(text, FALSE);
}

char *br_help_written_formats(void)
{
    return list_formats(TRUE);
}

char *br_help_read_formats(void)
{
    return list_formats(FALSE);
}
