/* Builds each program once, and finds its kernels. */
#include "wrappers/measure/instrument.h"
#include "wrappers/measure/source.h"
#include "wrappers/measure/state.h"
#include "wrappers/measure/variants.h"

enum {
    ORIGIN_SOURCE,
    ORIGIN_DEFINES,
    ORIGIN_NAME
};

void br_define(BrBench *bench, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_string_append_c(bench->defines, ' ');
    g_string_append_vprintf(bench->defines, format, arguments);
    va_end(arguments);
}

static char *assemble(BrBench *bench, const char *source, const char *defines)
{
    g_autofree char *all = g_strdup_printf(
        "CPU=%d NVIDIA=%u %s%s", br_on_cpu(bench) && !bench->request->gpu_variants,
        br_info(bench)->nvidia_arch, defines, bench->request->defect ? bench->request->defect_macros : "");
    return br_source_assemble(bench->request->kernel_folder, source, all, &bench->error);
}

char *br_program_text(BrBench *bench)
{
    return assemble(bench, bench->workload->source, bench->defines->str);
}

static BrBuild build_of(const BrBench *bench, const char *text, const char *defines, gboolean uncached)
{
    const gboolean dot = br_variant_number(defines, "DOT_PRODUCT", 0) != 0;
    return (BrBuild){
        .source = text, .uncached = uncached, .opencl_3 = dot && br_info(bench)->opencl_c >= 300};
}

static gpointer kernel_of(BrBench *bench, const char *identity, const BrBuild *build, const char *name)
{
    if (!br_ok(bench))
        return NULL;
    BrOpenDevice *device = bench->device;
    gpointer program = g_hash_table_lookup(bench->programs, identity);
    if (!program && (program = device->backend->build(device, build, &bench->error)))
        g_hash_table_insert(bench->programs, g_strdup(identity), program);
    if (!program)
        return NULL;
    g_autofree char *key = g_strdup_printf("%p %s", program, name);
    gpointer kernel = g_hash_table_lookup(bench->kernels, key);
    if (!kernel && (kernel = device->backend->find_kernel(device, program, name, &bench->error)))
        g_hash_table_insert(bench->kernels, g_steal_pointer(&key), kernel);
    return kernel;
}

static gpointer kernel_from_source(BrBench *bench, const char *source, const char *defines, gboolean uncached,
                                   const char *name)
{
    if (bench->request->binary)
        return kernel_of(bench, "", &(BrBuild){.binary = bench->request->binary}, name);
    g_autofree char *text = assemble(bench, source, defines);
    const BrBuild build = build_of(bench, text, defines, uncached);
    gpointer kernel = kernel_of(bench, text, &build, name);
    if (kernel && !g_str_has_prefix(name, "br_") && !g_hash_table_contains(bench->origins, kernel))
        g_hash_table_insert(bench->origins, kernel,
                            g_strdupv((char *[]){(char *)source, (char *)defines, (char *)name, NULL}));
    return kernel;
}

const char *br_own_kernel_name(const BrBench *bench, gconstpointer kernel)
{
    char **origin = g_hash_table_lookup(bench->origins, kernel);
    return origin ? origin[ORIGIN_NAME] : NULL;
}

gpointer br_kernel_twin(BrBench *bench, gconstpointer kernel)
{
    char **origin = g_hash_table_lookup(bench->origins, kernel);
    g_autofree char *head = assemble(bench, "instrument.cl", origin[ORIGIN_DEFINES]);
    g_autofree char *source =
        br_source_expand(bench->request->kernel_folder, origin[ORIGIN_SOURCE], &bench->error);
    if (!br_ok(bench))
        return NULL;
    g_autofree char *rewritten = br_instrument(source);
    g_autofree char *text = g_strconcat(head, rewritten, NULL);
    const BrBuild build = build_of(bench, text, origin[ORIGIN_DEFINES], FALSE);
    return kernel_of(bench, text, &build, origin[ORIGIN_NAME]);
}

gpointer br_kernel_from(BrBench *bench, const char *source, const char *defines, const char *name)
{
    return kernel_from_source(bench, source, defines, FALSE, name);
}

gpointer br_kernel(BrBench *bench, const char *name)
{
    g_autofree char *defines = g_strconcat(bench->defines->str, " ", bench->variant, NULL);
    return br_kernel_from(bench, bench->workload->source, defines, name);
}

gpointer br_kernel_uncached(BrBench *bench, const char *name, guint32 nonce)
{
    g_autofree char *defines = g_strdup_printf("%s NONCE=%uu", bench->defines->str, nonce);
    return kernel_from_source(bench, bench->workload->source, defines, TRUE, name);
}

gboolean br_is_prebuilt(const BrBench *bench)
{
    return bench->request->binary != NULL;
}
