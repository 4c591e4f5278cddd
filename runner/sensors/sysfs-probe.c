#include "runner/sensors/sysfs-probe.h"

#include <math.h>

#include "result-store/model/number.h"
#include "runner/system/host.h"

typedef struct {
    char *path;
    BrFileMeaning meaning;
    double range;
    double last;    /* the last number that could be read */
    double wrapped; /* what the counter has lost by starting again */
} File;

typedef struct {
    BrProbe probe;
    GArray *files; /* of File */
    gboolean readable;
    gboolean expects;
} Sysfs;

static double read_number(const char *path)
{
    g_autofree char *text = br_host_read(path);
    double number;
    return text && br_number_parse(text, &number) ? number : NAN;
}

double br_sysfs_number(const char *folder, const char *name)
{
    g_autofree char *path = g_build_filename(folder, name, NULL);
    return read_number(path);
}

/* The sums over the files of one sample. */
typedef struct {
    guint readings[BR_CHANNEL_COUNT];
    guint counters;
} FileCounts;

static void take(File *file, double number, BrSample *sample, FileCounts *counts)
{
    const guint target = file->meaning.target;
    const double scaled = number * file->meaning.scale;
    switch (file->meaning.role) {
    case BR_FILE_MEAN:
        if (!isnan(number)) {
            const double mean = counts->readings[target]++ ? sample->values[target] : 0;
            sample->values[target] = mean + (scaled - mean) / counts->readings[target];
        }
        break;
    case BR_FILE_SUM:
        sample->values[target] = (counts->readings[target]++ ? sample->values[target] : 0) + scaled;
        break;
    case BR_FILE_HIGHEST:
        sample->values[target] = fmax(sample->values[target], scaled);
        break;
    case BR_FILE_ENERGY:
        file->wrapped += number < file->last && file->range > 0 ? file->range : 0;
        sample->energy_j =
            (counts->counters++ ? sample->energy_j : 0) + scaled + file->wrapped * file->meaning.scale;
        break;
    case BR_FILE_THROTTLE_FLAG:
        sample->throttle |= number > 0 ? target : 0;
        break;
    case BR_FILE_THROTTLE_COUNT:
        sample->throttle |= number > file->last ? target : 0;
        break;
    case BR_FILE_BUSY_PERCENT:
        break;
    }
    file->last = isnan(number) ? file->last : number;
}

static void sysfs_read(BrProbe *probe, BrSample *sample)
{
    const GArray *files = ((Sysfs *)probe)->files;
    FileCounts counts = {0};
    for (guint i = 0; i < files->len; i++) {
        File *file = &g_array_index(files, File, i);
        if (file->meaning.role != BR_FILE_BUSY_PERCENT)
            take(file, read_number(file->path), sample, &counts);
    }
}

static void sysfs_read_usage(BrProbe *probe, BrDeviceUse *usage)
{
    const GArray *files = ((Sysfs *)probe)->files;
    for (guint i = 0; i < files->len; i++)
        if (g_array_index(files, File, i).meaning.role == BR_FILE_BUSY_PERCENT)
            usage->busy_percent = read_number(g_array_index(files, File, i).path);
}

static void sysfs_free(BrProbe *probe)
{
    GArray *files = ((Sysfs *)probe)->files;
    for (guint i = 0; i < files->len; i++)
        g_free(g_array_index(files, File, i).path);
    g_array_unref(files);
    g_free(probe);
}

BrProbe *br_sysfs_probe_new(const char *source)
{
    Sysfs *sysfs = g_new0(Sysfs, 1);
    sysfs->probe =
        (BrProbe){.source = source, .read = sysfs_read, .read_usage = sysfs_read_usage, .free = sysfs_free};
    sysfs->files = g_array_new(FALSE, FALSE, sizeof(File));
    return &sysfs->probe;
}

void br_sysfs_probe_expect(BrProbe *probe)
{
    ((Sysfs *)probe)->expects = TRUE;
}

gboolean br_sysfs_probe_will_read(const BrProbe *probe, const char *path)
{
    return ((const Sysfs *)probe)->expects ? g_file_test(path, G_FILE_TEST_EXISTS)
                                           : !isnan(read_number(path));
}

gboolean br_sysfs_probe_add(BrProbe *probe, const char *path, BrFileMeaning meaning, double range)
{
    Sysfs *sysfs = (Sysfs *)probe;
    const gboolean readable = br_sysfs_probe_will_read(probe, path);
    if (readable || meaning.role == BR_FILE_ENERGY) {
        const File file = {
            .path = g_strdup(path), .meaning = meaning, .range = range, .last = read_number(path)};
        g_array_append_val(sysfs->files, file);
    }
    sysfs->readable |= readable;
    return readable;
}

BrProbe *br_sysfs_probe_finish(BrProbe *probe)
{
    if (((Sysfs *)probe)->readable)
        return probe;
    br_probe_free(probe);
    return NULL;
}
