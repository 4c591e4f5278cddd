#include "runner/system/memory.h"

#include <errno.h>
#include <glib.h>
#include <jansson.h>
#include <libxml/xmlmemory.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* Worded in advance, while there is memory to do it with. */
static char *message;

G_GNUC_NORETURN static void give_up(void)
{
    G_GNUC_UNUSED const ssize_t written = write(STDERR_FILENO, message, strlen(message));
    _exit(EXIT_FAILURE);
}

static void *reallocate(void *memory, size_t size)
{
    memory = realloc(memory, MAX(size, 1));
    if (!memory)
        give_up();
    return memory;
}

static void *allocate(size_t size)
{
    return reallocate(NULL, size);
}

static void on_glib_error(const char *domain, GLogLevelFlags level, const char *text, gpointer data)
{
    if (strstr(text, "failed to allocate"))
        give_up();
    g_log_default_handler(domain, level, text, data);
}

/* Where GLib has no memory left to word its error, it aborts without calling the handler above. */
static void on_abort(int number)
{
    if (errno == ENOMEM)
        give_up();
    raise(number);
}

void br_memory_guard(const char *source)
{
    g_autofree char *earlier = message;
    message =
        g_strdup_printf("benchrun: out of memory after opening %s; allow more, or give less input\n", source);
    if (earlier)
        return;
    json_set_alloc_funcs(allocate, free);
    xmlMemSetup(free, allocate, reallocate, g_strdup);
    g_log_set_handler("GLib", G_LOG_LEVEL_ERROR | G_LOG_FLAG_FATAL, on_glib_error, NULL);
    sigaction(SIGABRT, &(struct sigaction){.sa_handler = on_abort, .sa_flags = (int)SA_RESETHAND}, NULL);
}
