#include "wrappers/device/cuda/toolkit.h"

#include <dlfcn.h>
#include <glob.h>
#include <nvrtc.h>
#include <stdio.h>

#include "wrappers/device/cuda/driver.h"
#include "wrappers/device/error.h"

#define FUNCTIONS(F) F(nvrtcVersion) F(nvrtcGetNumSupportedArchs) F(nvrtcGetSupportedArchs)

/* Newest first. A release that is not listed is known only by the names without a number. */
static const struct {
    int major;
    const char *names[BR_TOOLKIT_LIBRARIES];
} releases[] = {
    {0, {"libnvrtc.so", "libcublas.so", "libcublasLt.so", "libcufft.so", "libcusparse.so"}},
    {13, {"libnvrtc.so.13", "libcublas.so.13", "libcublasLt.so.13", "libcufft.so.12", "libcusparse.so.12"}},
    {12, {"libnvrtc.so.12", "libcublas.so.12", "libcublasLt.so.12", "libcufft.so.11", "libcusparse.so.12"}},
    {11, {"libnvrtc.so.11.2", "libcublas.so.11", "libcublasLt.so.11", "libcufft.so.10", "libcusparse.so.11"}},
};

typedef struct {
    guint arch;
    int driver_version;
    BrToolkit best;
    GPtrArray *seen;   /* of libraries, which several names may lead to */
    GString *refusals; /* each starts with "; " */
} ToolkitSearch;

static BrToolkit chosen;

/* Folders of libraries, among which "" stands for the system's search. The first `named` are the user's. */
static GPtrArray *library_folders(guint *named)
{
    GPtrArray *folders = g_ptr_array_new_with_free_func(g_free);
    const char *const variables[] = {"CUDA_HOME", "CUDA_PATH"};
    for (gsize i = 0; i < G_N_ELEMENTS(variables) && folders->len == 0; i++) {
        const char *root = g_getenv(variables[i]);
        if (root && *root) {
            g_ptr_array_add(folders, g_build_filename(root, "lib64", NULL));
            g_ptr_array_add(folders, g_build_filename(root, "lib", NULL));
        }
    }
    *named = folders->len;
    g_ptr_array_add(folders, g_strdup(""));
    glob_t found = {0};
    glob("{/opt/cuda-*,/usr/local/cuda-*,/opt/cuda,/usr/local/cuda}/lib64", GLOB_BRACE, NULL, &found);
    for (gsize i = found.gl_pathc; i > 0; i--)
        g_ptr_array_add(folders, g_strdup(found.gl_pathv[i - 1]));
    globfree(&found);
    return folders;
}

static gpointer open_in(const char *folder, const char *name)
{
    g_autofree char *path = g_build_filename(folder, name, NULL);
    return dlopen(path, RTLD_LAZY);
}

/* Why the toolkit cannot serve, or NULL. A driver runs the machine code of any toolkit of its major version,
 * but no PTX that is newer than itself. */
static char *defect_of(const BrToolkit *toolkit, const ToolkitSearch *search)
{
    const int driver = search->driver_version;
    if (toolkit->nearest_arch == 0)
        return g_strdup_printf("no longer compiles for compute capability %u.%u", search->arch / 10,
                               search->arch % 10);
    if (toolkit->nearest_arch == search->arch ? toolkit->version / 100 > driver / 100
                                              : toolkit->version > driver)
        return g_strdup_printf("is too new for a driver of CUDA %d.%d", driver / 100, driver % 100);
    return NULL;
}

static void consider(ToolkitSearch *search, gpointer library)
{
    struct {
        FUNCTIONS(BR_FUNCTION_MEMBER)
    } nvrtc;
#define ROW(function) BR_SYMBOL(nvrtc, function),
    const BrSymbol symbols[] = {FUNCTIONS(ROW)};
    if (!library || g_ptr_array_find(search->seen, library, NULL) ||
        !br_library_bind(library, "NVRTC", symbols, G_N_ELEMENTS(symbols), NULL))
        return;
    g_ptr_array_add(search->seen, library);
    int major = 0, minor = 0, count = 0;
    nvrtc.nvrtcVersion(&major, &minor);
    nvrtc.nvrtcGetNumSupportedArchs(&count);
    g_autofree int *known = g_new0(int, count + 1);
    nvrtc.nvrtcGetSupportedArchs(known);
    BrToolkit toolkit = {.nvrtc = library, .version = 100 * major + minor};
    for (int i = 0; i < count; i++)
        if ((guint)known[i] <= search->arch)
            toolkit.nearest_arch = MAX(toolkit.nearest_arch, (guint)known[i]);

    g_autofree char *defect = defect_of(&toolkit, search);
    if (defect)
        g_string_append_printf(search->refusals, "; NVRTC %d.%d %s", major, minor, defect);
    else if (toolkit.nearest_arch > search->best.nearest_arch)
        search->best = toolkit;
}

static void search_folders(ToolkitSearch *search)
{
    guint named = 0;
    g_autoptr(GPtrArray) folders = library_folders(&named);
    for (guint i = 0; i < folders->len && search->best.nearest_arch < search->arch; i++) {
        if (i == named && search->best.nvrtc)
            break;
        if (i == named && named > 0)
            fprintf(stderr, "%s has no NVRTC that suits this GPU and driver, so another is sought%s\n",
                    (const char *)folders->pdata[0], search->refusals->str);
        for (gsize r = 0; r < G_N_ELEMENTS(releases) && search->best.nearest_arch < search->arch; r++)
            consider(search, open_in(folders->pdata[i], releases[r].names[BR_TOOLKIT_NVRTC]));
    }
}

const BrToolkit *br_toolkit_choose(guint arch, GError **error)
{
    static char *refusals;
    if (!refusals) {
        int driver = 0;
        br_cuda.cuDriverGetVersion(&driver);
        g_autoptr(GPtrArray) seen = g_ptr_array_new();
        ToolkitSearch search = {.arch = arch,
                                .driver_version = driver / 1000 * 100 + driver % 1000 / 10,
                                .seen = seen,
                                .refusals = g_string_new(NULL)};
        search_folders(&search);
        chosen = search.best;
        refusals = g_string_free(search.refusals, FALSE);
    }
    if (chosen.nvrtc)
        return &chosen;
    br_kernels_fail(error, BR_KERNELS_UNSUPPORTED,
                    "no CUDA Toolkit that suits this GPU and driver was found (set CUDA_HOME to one)%s",
                    refusals);
    return NULL;
}

/* Beside NVRTC first: CUDA 12 and 13 give cuSPARSE one name. */
gboolean br_toolkit_open(BrToolkitLibrary which, const BrSymbol *symbols, gsize count, GError **error)
{
    const char *name = releases[0].names[which];
    for (gsize r = 0; r < G_N_ELEMENTS(releases); r++)
        name = releases[r].major == chosen.version / 100 ? releases[r].names[which] : name;
    Dl_info holder;
    if (!chosen.nvrtc || !dladdr(dlsym(chosen.nvrtc, "nvrtcVersion"), &holder))
        return br_kernels_fail(error, BR_KERNELS_UNSUPPORTED, "no CUDA Toolkit suits this GPU and driver");
    guint named = 0;
    g_autoptr(GPtrArray) folders = library_folders(&named);
    g_ptr_array_insert(folders, 0, g_path_get_dirname(holder.dli_fname));
    for (guint i = 0; i < folders->len; i++) {
        gpointer library = open_in(folders->pdata[i], name);
        if (library)
            return br_library_bind(library, name, symbols, count, error);
    }
    return br_kernels_fail(error, BR_KERNELS_UNSUPPORTED, "%s, of CUDA %d, is not installed", name,
                           chosen.version / 100);
}
