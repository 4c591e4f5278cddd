/* A libFuzzer target for result parsers and downloads.xml. Its input is an XML document, read as both, and
 * then the log. tests/fixtures/log-parser holds seeds. */
#include <math.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "result-store/store/files.h"
#include "runner/profile/output/log-parser.h"
#include "runner/profile/package-list.h"
#include "tests/fuzz/target.h"

#define DOCUMENT_END "</PhoronixTestSuite>"

static void read_downloads(const char *text, gsize size, GPtrArray *warnings)
{
    const int fd = memfd_create("downloads.xml", 0);
    g_autofree char *path = g_strdup_printf("/proc/self/fd/%d", fd);
    br_file_write_all(fd, path, text, size, NULL);
    g_autoptr(GPtrArray) packages = br_package_list_read(path, warnings, NULL);
    for (guint i = 0; packages && i < packages->len; i++)
        if (strchr(((const BrPackage *)packages->pdata[i])->file_name, '/'))
            g_error("a package's name leads out of its folder");
    close(fd);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    const char *text = (const char *)bytes, *end = memmem(text, size, DOCUMENT_END, strlen(DOCUMENT_END));
    if (!end)
        return 0;
    const gsize xml_size = (gsize)(end - text) + strlen(DOCUMENT_END);
    g_autoptr(GPtrArray) warnings = g_ptr_array_new_with_free_func(g_free);
    read_downloads(text, xml_size, warnings);
    g_autoptr(xmlDoc) document = br_xml_parse(text, xml_size, NULL, NULL, NULL);
    g_autoptr(BrLogParsers) parsers =
        br_log_parsers_read(document ? xmlDocGetRootElement(document) : NULL, warnings, NULL);
    if (!parsers)
        return 0;
    const BrLogContext context = {.arguments = "-q a", .option_arguments = "a", .scale = "ms"};
    g_autoptr(GPtrArray) readings = br_log_parsers_parse(parsers, &context, text + xml_size, size - xml_size);
    for (guint i = 0; i < readings->len; i++) {
        const BrValue *value = ((const BrLogReading *)readings->pdata[i])->value;
        if (value->status == BR_STATUS_OK ? !isfinite(value->value) : !value->reason)
            g_error("a reading needs a finite figure or a reason");
    }
    return 0;
}
