/* A libFuzzer target for node lists, what sinfo and squeue print, and a Slurm run's file in the store. */
#include <string.h>

#include "runner/slurm/batch.h"
#include "runner/slurm/hostlist.h"
#include "runner/slurm/slurm-output.h"
#include "tests/fuzz/target.h"

#define BATCH_FILE "slurm-facd9bf85d32.json" /* as in the fixture, since the name holds the run's token */

/* Names go into paths and job scripts. */
static void check_name(const char *name)
{
    if (!br_hostlist_is_plain(name))
        g_error("the node's name '%s' got through", name);
}

static void read_node_list(const char *text)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GPtrArray) names = br_hostlist_expand(text, &error);
    fuzz_check_outcome(names, error);
    for (guint i = 0; names && i < names->len; i++)
        check_name(names->pdata[i]);
}

static void read_batch(const char *bytes, gsize size)
{
    fuzz_write(BATCH_FILE, bytes, size);
    g_autofree char *path = g_build_filename(fuzz_folder(), BATCH_FILE, NULL);
    g_autoptr(GError) error = NULL;
    g_autoptr(BrBatch) batch = br_batch_open(path, &error);
    fuzz_check_outcome(batch, error);
    for (guint i = 0; batch && i < batch->nodes->len; i++)
        check_name(((const BrNode *)batch->nodes->pdata[i])->name);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    g_autofree char *text = g_strndup((const char *)bytes, size);
    if (!strchr(text, '/')) /* which would name a file */
        read_node_list(text);
    g_hash_table_unref(br_slurm_read_nodes(text));
    g_ptr_array_unref(br_slurm_read_jobs(text));
    read_batch((const char *)bytes, size);
    return 0;
}
