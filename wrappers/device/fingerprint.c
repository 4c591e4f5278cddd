#include "wrappers/device/fingerprint.h"

#include <dlfcn.h>
#include <link.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "driver-variables.h"

typedef struct {
    const char *only; /* the one library that is wanted, or NULL */
    guint skipped;
    guint seen;
    GString *text;
} LibrarySearch;

static gsize round_up(gsize size, gsize step)
{
    return (size + step - 1) / step * step;
}

/* The linker's hash of the library's content, in hexadecimal; empty when there is none. */
static char *build_id(const struct dl_phdr_info *library)
{
    GString *id = g_string_new(NULL);
    for (const ElfW(Phdr) *part = library->dlpi_phdr; part < library->dlpi_phdr + library->dlpi_phnum;
         part++) {
        const gsize step = MAX(part->p_align, 4);
        const guint8 *notes = (const guint8 *)(library->dlpi_addr + part->p_vaddr);
        for (gsize at = 0; part->p_type == PT_NOTE && at + sizeof(ElfW(Nhdr)) <= part->p_memsz;) {
            const ElfW(Nhdr) *note = (gconstpointer)(notes + at);
            const gsize content = round_up(at + sizeof *note + note->n_namesz, step);
            for (gsize i = 0; note->n_type == NT_GNU_BUILD_ID && i < note->n_descsz; i++)
                g_string_append_printf(id, "%02x", notes[content + i]);
            at = round_up(content + note->n_descsz, step);
        }
    }
    return g_string_free(id, FALSE);
}

static int visit(struct dl_phdr_info *library, G_GNUC_UNUSED size_t size, void *data)
{
    LibrarySearch *search = data;
    struct stat file;
    g_autofree char *path = realpath(library->dlpi_name, NULL);
    if (search->seen++ < search->skipped ||
        (search->only && !g_str_equal(search->only, library->dlpi_name)) || !path || stat(path, &file) != 0)
        return 0;
    g_autofree char *id = build_id(library);
    g_autofree char *name = g_filename_display_name(path);
    if (!search->only) /* a library may be patched after it is linked */
        g_string_append_printf(search->text, "%s %s %jd %jd.%09ld\n", name, id, (intmax_t)file.st_size,
                               (intmax_t)file.st_mtim.tv_sec, file.st_mtim.tv_nsec);
    else if (*id)
        g_string_printf(search->text, "%s (build %.12s)", name, id);
    else
        g_string_printf(search->text, "%s (%jd bytes)", name, (intmax_t)file.st_size);
    return 0;
}

char *br_library_describe(gconstpointer function)
{
    Dl_info holder;
    if (!dladdr(function, &holder))
        return NULL;
    LibrarySearch search = {.only = holder.dli_fname, .text = g_string_new(NULL)};
    dl_iterate_phdr(visit, &search);
    return g_string_free(search.text, search.text->len == 0);
}

guint br_libraries_count(void)
{
    LibrarySearch search = {.skipped = G_MAXUINT};
    dl_iterate_phdr(visit, &search);
    return search.seen;
}

static int compare_names(gconstpointer a, gconstpointer b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

char *br_driver_fingerprint(guint skipped)
{
    LibrarySearch search = {.skipped = skipped, .text = g_string_new(NULL)};
    dl_iterate_phdr(visit, &search);
    const char *listed = g_getenv("BENCHRUN_VARIABLES");
    g_auto(GStrv) given = g_strsplit(listed ? listed : "", " ", -1);
    g_auto(GStrv) names = g_listenv();
    qsort((void *)names, g_strv_length(names), sizeof *names, compare_names);
    g_autoptr(GRegex) steers = g_regex_new(BR_DRIVER_VARIABLES, G_REGEX_RAW, 0, NULL);
    for (char **name = names; *name; name++)
        if (g_regex_match(steers, *name, 0, NULL) || g_strv_contains((const char *const *)given, *name))
            g_string_append_printf(search.text, "%s=%s\n", *name, g_getenv(*name));
    return g_string_free(search.text, FALSE);
}
