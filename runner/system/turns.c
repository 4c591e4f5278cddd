#include "runner/system/turns.h"

#include <errno.h>
#include <fcntl.h>
#include <glib.h>
#include <sys/mman.h>

#include "runner/system/interrupt.h"

#define PAUSE_US (10 * G_TIME_SPAN_MILLISECOND)

/* A turn is a lock on it, of the kind that belongs to one process. */
static int shared_file = -1;

void br_turns_share(void)
{
    if (shared_file < 0)
        shared_file = memfd_create("turns", MFD_CLOEXEC);
}

static int set_lock(short type)
{
    return fcntl(shared_file, F_SETLK, &(struct flock){.l_type = type, .l_whence = SEEK_SET});
}

void br_turn_take(void)
{
    while (set_lock(F_WRLCK) != 0 && (errno == EAGAIN || errno == EACCES) && !br_interrupt_signal())
        g_usleep(PAUSE_US);
}

void br_turn_give_up(void)
{
    set_lock(F_UNLCK);
}
