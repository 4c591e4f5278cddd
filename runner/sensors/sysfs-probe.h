/* A probe made of sysfs files that hold one number each. */
#pragma once

#include "runner/sensors/probe.h"

/* How a file's number, times its scale, enters a sample. */
typedef enum {
    BR_FILE_MEAN,           /* of the files of `target`, a BrChannel */
    BR_FILE_HIGHEST,        /* likewise */
    BR_FILE_SUM,            /* likewise; absent unless all can be read */
    BR_FILE_ENERGY,         /* summed, in joules; absent unless all can be read */
    BR_FILE_THROTTLE_FLAG,  /* `target`, a BrThrottle, holds while it is not 0 */
    BR_FILE_THROTTLE_COUNT, /* likewise, when it has risen */
    BR_FILE_BUSY_PERCENT,
} BrFileRole;

typedef struct {
    BrFileRole role;
    guint target;
    double scale;
} BrFileMeaning;

BrProbe *br_sysfs_probe_new(const char *source);

/* From now on, a file that is there counts as one that will hold a number. */
void br_sysfs_probe_expect(BrProbe *probe);

/* Whether the file holds a number, or is expected to. */
gboolean br_sysfs_probe_will_read(const BrProbe *probe, const char *path);

/* Adds the file, and returns whether the probe will read it. If not, it is added only as BR_FILE_ENERGY,
 * where it spoils the sum. An energy counter starts again from 0 after `range`, in the file's unit, or NAN.
 */
gboolean br_sysfs_probe_add(BrProbe *probe, const char *path, BrFileMeaning meaning, double range);

/* Takes `probe`, and returns it if any of its files could be read; else NULL. */
BrProbe *br_sysfs_probe_finish(BrProbe *probe);

/* NAN when the file is absent, unreadable or holds anything but a number. */
double br_sysfs_number(const char *folder, const char *name);
