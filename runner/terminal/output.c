#include "runner/terminal/output.h"

#include <errno.h>
#include <signal.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "result-store/model/error.h"
#include "result-store/model/printable.h"
#include "result-store/store/files.h"
#include "runner/terminal/wrap.h"

#define USUAL_COLUMNS 80 /* of a terminal that does not tell */
#define MESSAGE_INDENT 2

char *br_output_printable(const char *text)
{
    return br_printable(text, "");
}

char *br_output_printable_lines(const char *text)
{
    return br_printable(text, "\t\n");
}

G_GNUC_PRINTF(2, 0) static void print_message(const char *prefix, const char *format, va_list arguments)
{
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    g_autofree char *printable = br_printable(message, "\n");
    g_autofree char *whole = g_strconcat(prefix, printable, NULL);
    g_autofree char *wrapped = br_wrap_lines(whole, br_output_columns(stderr), MESSAGE_INDENT);
    fflush(stdout);
    fprintf(stderr, "%s\n", wrapped);
}

void br_print_error(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    print_message("benchrun: ", format, arguments);
    va_end(arguments);
}

void br_print_warning(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    print_message("benchrun: warning: ", format, arguments);
    va_end(arguments);
}

void br_print_warnings(const GPtrArray *warnings)
{
    for (guint i = 0; i < warnings->len; i++)
        br_print_warning("%s", (const char *)warnings->pdata[i]);
}

void br_print_new_warnings(const GPtrArray *warnings)
{
    static GHashTable *printed;
    printed = printed ? printed : g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < warnings->len; i++)
        if (g_hash_table_add(printed, g_strdup(warnings->pdata[i])))
            br_print_warning("%s", (const char *)warnings->pdata[i]);
}

void br_print_note(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    print_message("", format, arguments);
    va_end(arguments);
}

void br_print_json(const json_t *json)
{
    g_autoptr(GString) text = g_string_new(NULL);
    br_json_append(text, json, TRUE);
    fwrite(text->str, 1, text->len, stdout);
}

/* A reader that has seen enough is no error, even under a parent that has SIGPIPE ignored, as systemd does.
 */
static gboolean fail_output(GError **error)
{
    if (errno == EPIPE) {
        signal(SIGPIPE, SIG_DFL);
        raise(SIGPIPE);
    }
    return br_fail_errno(error, "cannot write standard output");
}

gboolean br_output_write(const char *path, const GString *document, GError **error)
{
    if (path && !g_str_equal(path, "-"))
        return br_file_replace(path, document->str, document->len, error);
    return br_output_finish(error) &&
           (br_file_write_all(STDOUT_FILENO, "standard output", document->str, document->len, NULL) ||
            fail_output(error));
}

gboolean br_output_finish(GError **error)
{
    return (fflush(stdout) == 0 && !ferror(stdout)) || fail_output(error);
}

gboolean br_output_has_colour(FILE *stream)
{
    const char *no_colour = g_getenv("NO_COLOR");
    return isatty(fileno(stream)) && !(no_colour && *no_colour) && g_strcmp0(g_getenv("TERM"), "dumb") != 0;
}

guint br_output_columns(FILE *stream)
{
    struct winsize size;
    if (ioctl(fileno(stream), TIOCGWINSZ, &size) != 0)
        return 0;
    return size.ws_col > 0 ? size.ws_col : USUAL_COLUMNS;
}
