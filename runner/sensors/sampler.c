#include "runner/sensors/sampler.h"

#include <errno.h>
#include <math.h>
#include <poll.h>
#include <signal.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "result-store/model/number.h"
#include "runner/sensors/sampler-process.h"
#include "runner/system/devices.h"
#include "runner/system/interrupt.h"
#include "runner/system/supervisor.h"

#define DEFAULT_TIMEOUT_S 20 /* opening a GPU that has no persistence daemon takes seconds */
#define EXIT_PATIENCE_MS 500

struct BrSampler {
    const BrDevice *device;
    guint holders;
    gboolean opened; /* or tried to be */
    pid_t process;
    int socket; /* -1 when there is nobody to ask */
    BrSamplerMessage greeting;
    BrRecording *recording; /* of the trial under way */
    gboolean had_power;
    gboolean told_of_power;
    GQueue warnings;
};

static GSList *samplers;

/* A second sampler of one card would take the load of the first one's trials for another process's. */
static gboolean is_one_card(const BrDevice *device, const BrDevice *other)
{
    return device == other || (device && other && (device->uuid || device->pci) &&
                               (other->uuid || other->pci) && br_device_same(device, other));
}

BrSampler *br_sampler_acquire(const BrDevice *device)
{
    GSList *link = samplers;
    while (link && !is_one_card(((BrSampler *)link->data)->device, device))
        link = link->next;
    if (!link) {
        BrSampler *fresh = g_new(BrSampler, 1);
        *fresh = (BrSampler){.device = device, .socket = -1};
        link = samplers = g_slist_prepend(samplers, fresh);
    }
    ((BrSampler *)link->data)->holders++;
    return link->data;
}

static gboolean has_ended(const BrSampler *sampler, int patience_ms)
{
    return poll(&(struct pollfd){sampler->socket, 0, 0}, 1, patience_ms) > 0;
}

/* One that is stuck in a driver ignores even SIGKILL, and is left behind. */
static void dismiss(BrSampler *sampler)
{
    g_clear_pointer(&sampler->recording, br_recording_free);
    if (sampler->socket < 0)
        return;
    if (!has_ended(sampler, 0))
        kill(sampler->process, SIGKILL);
    if (has_ended(sampler, EXIT_PATIENCE_MS))
        waitpid(sampler->process, NULL, WNOHANG);
    close(sampler->socket);
    sampler->socket = -1;
}

void br_sampler_release(BrSampler *sampler)
{
    if (!sampler || --sampler->holders > 0)
        return;
    dismiss(sampler);
    samplers = g_slist_remove(samplers, sampler);
    g_queue_clear_full(&sampler->warnings, g_free);
    g_free(sampler);
}

static void give_up(BrSampler *sampler, const char *cause)
{
    if (!br_interrupt_signal())
        g_queue_push_tail(&sampler->warnings,
                          g_strdup_printf("reading the sensors %s; the run goes on without them", cause));
    sampler->told_of_power = TRUE;
    dismiss(sampler);
}

/* Takes in the samples that have come, up to an answer, and returns whether there was one. */
static gboolean receive(BrSampler *sampler, BrSamplerMessage *message)
{
    while (sampler->socket >= 0) {
        const ssize_t size = recv(sampler->socket, message, sizeof *message, MSG_DONTWAIT);
        if (size < 0 && errno == EAGAIN)
            break;
        if (size != sizeof *message) {
            give_up(sampler, "crashed");
        } else if (message->kind == BR_SAMPLER_DONE) {
            return TRUE;
        } else if (sampler->recording) {
            br_recording_add(sampler->recording, &message->sample);
            sampler->had_power |= !isnan(message->sample.values[BR_CHANNEL_POWER_W]);
        }
    }
    return FALSE;
}

/* It counts its waits, not the clock, which runs on while the job is suspended. */
static gboolean await_answer(BrSampler *sampler, BrSamplerMessage *answer)
{
    const char *setting = g_getenv("BENCHRUN_SENSORS_TIMEOUT");
    double left_s;
    if (!setting || !br_number_parse(setting, &left_s))
        left_s = DEFAULT_TIMEOUT_S;
    while (!receive(sampler, answer)) {
        /* A long test that was stopped is kept, and with it its readings if they come soon. */
        if (br_interrupt_signal())
            left_s = MIN(left_s, 1);
        if (sampler->socket >= 0 && left_s <= 0)
            give_up(sampler, "hangs");
        if (sampler->socket < 0)
            return FALSE;
        if (poll(&(struct pollfd){sampler->socket, POLLIN, 0}, 1, BR_TICK_MS) == 0)
            left_s -= BR_TICK_MS / 1000.0;
    }
    return TRUE;
}

static void open_once(BrSampler *sampler)
{
    const gboolean wanted = !sampler->opened && g_strcmp0(g_getenv("BENCHRUN_SENSORS"), "off") != 0;
    sampler->opened = TRUE;
    if (!wanted)
        return;
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends) != 0) {
        give_up(sampler, "could not be started");
        return;
    }
    sampler->process = fork();
    if (sampler->process == 0)
        br_sampler_main(ends[1], sampler->device);
    close(ends[1]);
    if (sampler->process < 0) {
        close(ends[0]);
        give_up(sampler, "could not be started");
        return;
    }
    sampler->socket = ends[0];
    if (await_answer(sampler, &sampler->greeting) && !sampler->greeting.source)
        dismiss(sampler);
}

static gboolean ask(BrSampler *sampler, BrSamplerOrder order, BrSamplerMessage *answer)
{
    if (sampler->socket < 0)
        return FALSE;
    send(sampler->socket, &(char){(char)order}, 1,
         MSG_NOSIGNAL | MSG_DONTWAIT); /* the answer tells of failure */
    return await_answer(sampler, answer);
}

char *br_sampler_survey(BrSampler *sampler, guint own_processes)
{
    open_once(sampler);
    BrSamplerMessage answer;
    if (!ask(sampler, BR_SAMPLER_SURVEY, &answer))
        return NULL;
    if (answer.others.processes > 0)
        return g_strdup_printf("%u with a compute context", answer.others.processes);
    if (!isnan(answer.others.busy_percent))
        return g_strdup_printf("it is %.0f%% busy", answer.others.busy_percent);
    return answer.most_processes > own_processes ? g_strdup("one came and went during the trial") : NULL;
}

void br_sampler_start(BrSampler *sampler)
{
    open_once(sampler);
    if (sampler->socket >= 0)
        sampler->recording = br_recording_new(sampler->greeting.source, sampler->greeting.power_lag_s);
    ask(sampler, BR_SAMPLER_START, &(BrSamplerMessage){0});
}

void br_sampler_poll(BrSampler *sampler)
{
    receive(sampler, &(BrSamplerMessage){0});
}

BrRecording *br_sampler_stop(BrSampler *sampler)
{
    ask(sampler, BR_SAMPLER_STOP, &(BrSamplerMessage){0});
    return g_steal_pointer(&sampler->recording);
}

void br_sampler_begin_record(BrSampler *sampler)
{
    open_once(sampler);
    ask(sampler, BR_SAMPLER_BEGIN_RECORD, &(BrSamplerMessage){0});
}

BrCardRecord br_sampler_end_record(BrSampler *sampler)
{
    BrSamplerMessage answer;
    return ask(sampler, BR_SAMPLER_END_RECORD, &answer) ? answer.record : br_card_record_blank();
}

void br_sampler_expect_power(BrSampler *sampler)
{
    if (sampler->had_power || sampler->told_of_power)
        return;
    sampler->told_of_power = TRUE;
    g_queue_push_tail(
        &sampler->warnings,
        g_strdup("the device's power cannot be read, so there will be no figures per watt (RAPL is "
                 "for root alone on most systems, and a MIG instance has no sensor of its own)"));
}

char *br_sampler_take_warning(BrSampler *sampler)
{
    return g_queue_pop_head(&sampler->warnings);
}
