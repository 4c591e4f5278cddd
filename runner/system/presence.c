/* A presence is a shared lock on one byte of a file, and the device decides which byte. The file is
 * /dev/null, which every user can open and which is never on a network's file system. */
#include "runner/system/presence.h"

#include <fcntl.h>
#include <string.h>
#include <unistd.h>

#include "runner/system/devices.h"

/* Two drivers of one card agree on its address but not on its UUID. MIG instances share the address. */
static const char *name_of(const BrDevice *device)
{
    if (!device || br_device_is_cpu(device))
        return "the processor";
    if (device->pci && !(device->uuid && strstr(device->name, "MIG")))
        return device->pci;
    return device->uuid ? device->uuid : device->selector;
}

static struct flock lock_of(const BrPresence *presence, short type)
{
    return (struct flock){.l_type = type, .l_whence = SEEK_SET, .l_start = presence->place, .l_len = 1};
}

BrPresence br_presence_show(const BrDevice *device)
{
    const char *path = g_getenv("BENCHRUN_PRESENCE_FILE");
    const BrPresence presence = {open(path ? path : "/dev/null", O_RDONLY | O_CLOEXEC),
                                 g_str_hash(name_of(device))};
    struct flock lock = lock_of(&presence, F_RDLCK);
    fcntl(presence.file, F_OFD_SETLK, &lock);
    return presence;
}

/* A process that was forked meanwhile may still have the file open, so closing it would not do. */
void br_presence_clear(BrPresence *presence)
{
    if (presence->file < 0)
        return;
    struct flock lock = lock_of(presence, F_UNLCK);
    fcntl(presence->file, F_OFD_SETLK, &lock);
    close(presence->file);
}

gboolean br_presence_sees_another(const BrPresence *presence)
{
    struct flock lock = lock_of(presence, F_WRLCK);
    return fcntl(presence->file, F_OFD_GETLK, &lock) == 0 && lock.l_type != F_UNLCK;
}
