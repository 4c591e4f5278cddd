#include "runner/sensors/sampler-process.h"

#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <unistd.h>

#include "runner/sensors/card-watch.h"
#include "runner/sensors/recording.h"
#include "runner/system/devices.h"
#include "runner/system/pci.h"

#define SOCKET (STDERR_FILENO + 1)
#define BUSY_PERCENT 10      /* a desktop that is left alone stays below it */
#define LOAD_FADES_MS 1200   /* a driver reports the load of up to a second ago */
#define PROCESS_FADES_MS 300 /* and may list a process that has just ended */

/* If it gets stuck in a driver, it must not hold benchrun's output or journal open. */
static void detach(int socket)
{
    setsid();
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    prctl(PR_SET_NAME, "br-sensors");
    dup2(socket, SOCKET);
    closefrom(SOCKET + 1);
    const int null = open("/dev/null", O_RDWR);
    for (int fd = 0; null >= 0 && fd <= STDERR_FILENO; fd++)
        dup2(null, fd);
}

static void say(const BrSamplerMessage *message)
{
    if (send(SOCKET, message, sizeof *message, MSG_NOSIGNAL) < 0)
        _exit(EXIT_SUCCESS);
}

/* What has been seen of the device's use since the last trial began. */
typedef struct {
    gboolean idle; /* at some moment */
    guint most_processes;
} Sightings;

static BrDeviceUse look(BrProbe *probe, Sightings *seen)
{
    const BrDeviceUse usage = br_probe_usage(probe);
    seen->idle |= !(usage.busy_percent >= BUSY_PERCENT);
    seen->most_processes = MAX(seen->most_processes, usage.processes);
    return usage;
}

/* Returns when the next one is due. */
static gint64 send_sample(BrProbe *probe, Sightings *seen)
{
    const gint64 due_us = g_get_monotonic_time() + BR_SAMPLE_INTERVAL_MS * G_TIME_SPAN_MILLISECOND;
    say(&(BrSamplerMessage){.kind = BR_SAMPLER_SAMPLE, .sample = br_probe_read(probe)});
    look(probe, seen);
    return due_us;
}

/* Nothing of benchrun's is on the device now, so there is no need to tell processes apart by their ids, which
 * in a container are not the driver's. A container may also hide other processes altogether, but their load
 * still shows. A device that was never idle, not even while our program started, is given time to show
 * whether the load was ours. */
static BrDeviceUse survey(BrProbe *probe, Sightings *seen)
{
    BrDeviceUse usage = look(probe, seen);
    for (int waited_ms = 0;
         usage.processes > 0 ? waited_ms < PROCESS_FADES_MS : !seen->idle && waited_ms < LOAD_FADES_MS;
         waited_ms += BR_SAMPLE_INTERVAL_MS) {
        g_usleep(BR_SAMPLE_INTERVAL_MS * G_TIME_SPAN_MILLISECOND);
        usage = look(probe, seen);
    }
    if (seen->idle)
        usage.busy_percent = NAN;
    return usage;
}

static void serve(BrProbe *probe, BrCardWatch *watch)
{
    gboolean sampling = FALSE;
    Sightings seen = {0};
    for (gint64 due_us = 0;;) {
        const gint64 wait_us = MAX(due_us - g_get_monotonic_time(), 0);
        const struct timespec wait = {.tv_nsec = wait_us * 1000};
        const int ready = ppoll(&(struct pollfd){SOCKET, POLLIN, 0}, 1, sampling ? &wait : NULL, NULL);
        if (ready == 0) {
            due_us = send_sample(probe, &seen);
            br_card_watch_poll(watch);
        }
        if (ready == 0 || (ready < 0 && errno == EINTR))
            continue;
        char order = 0;
        if (recv(SOCKET, &order, 1, 0) <= 0)
            return;
        BrSamplerMessage done = {.kind = BR_SAMPLER_DONE};
        if (order == BR_SAMPLER_SURVEY) {
            done.others = survey(probe, &seen);
            done.most_processes = seen.most_processes;
            seen.most_processes = 0;
        } else if (order == BR_SAMPLER_BEGIN_RECORD) {
            br_card_watch_begin(watch);
        } else if (order == BR_SAMPLER_END_RECORD) {
            done.record = br_card_watch_end(watch);
        } else {
            sampling = order == BR_SAMPLER_START;
            if (sampling) {
                br_probe_restart(probe);
                seen = (Sightings){0};
            }
            due_us = send_sample(probe, &seen);
        }
        say(&done);
    }
}

/* The probe of a device, or of the processors for NULL; NULL when it has no sensor. */
static BrProbe *open_probe(const BrDevice *device)
{
    if (!device || br_device_is_cpu(device))
        return br_probe_open_processors();
    g_autofree char *pci = device->pci ? br_pci_address(device->pci) : NULL;
    BrProbe *probe =
        device->vendor && strstr(device->vendor, "NVIDIA") ? br_probe_open_nvml(device->uuid, pci) : NULL;
    return probe || !pci ? probe : br_probe_open_card(pci);
}

void br_sampler_main(int socket, const BrDevice *device)
{
    detach(socket);
    BrProbe *probe = open_probe(device);
    say(&(BrSamplerMessage){.kind = BR_SAMPLER_DONE,
                            .source = probe ? probe->source : NULL,
                            .power_lag_s = probe ? probe->power_lag_s : 0});
    g_autofree char *pci = device && device->pci ? br_pci_address(device->pci) : NULL;
    if (probe)
        serve(probe, &(BrCardWatch){.nvml = g_str_equal(probe->source, "nvml") ? probe : NULL, .pci = pci});
    br_probe_free(probe);
    _exit(EXIT_SUCCESS);
}
