/* A stand-in for libnvidia-ml.so.1 with two cards and a MIG instance of the second. The second's readings are
 * the numbers in the files of the folder $FAKE_NVML, and one with no file is not supported. The first has a
 * temperature of 1 and nothing else. */
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#include "runner/sensors/nvml-api.h"

#define DECLARE(name, ...) __attribute__((visibility("default"))) unsigned name(__VA_ARGS__);
BR_NVML_FUNCTIONS(DECLARE)

#define COUNTER_STEP_MS 100

enum {
    NOT_SUPPORTED = 3,
    NOT_FOUND = 6,
    TIMED_OUT = 10
};

static struct nvmlDevice_st {
    const char *uuid, *pci;
} devices[] = {{"GPU-1111", "0000:01:00.0"}, {"GPU-2222", "0000:02:00.0"}, {"MIG-3333", ""}};
static struct nvmlDevice_st *const other = &devices[0], *const card = &devices[1],
                                   *const instance = &devices[2];

static unsigned get(const char *name, unsigned *number)
{
    char path[BUFSIZ], text[BUFSIZ];
    snprintf(path, sizeof path, "%s/%s", getenv("FAKE_NVML"), name);
    FILE *file = fopen(path, "r");
    if (!file)
        return NOT_SUPPORTED;
    const char *line = fgets(text, sizeof text, file);
    fclose(file);
    *number = line ? (unsigned)strtoul(line, NULL, 0) : 0;
    return BR_NVML_SUCCESS;
}

static unsigned of_card(BrNvmlDevice device, const char *name, unsigned *number)
{
    return device == card ? get(name, number) : NOT_SUPPORTED;
}

static void misbehave(void)
{
    unsigned any;
    while (get("hang", &any) == BR_NVML_SUCCESS)
        pause();
    if (get("crash", &any) == BR_NVML_SUCCESS)
        raise(SIGKILL);
}

unsigned nvmlInit_v2(void)
{
    misbehave();
    return BR_NVML_SUCCESS;
}

unsigned nvmlShutdown(void)
{
    return BR_NVML_SUCCESS;
}

static unsigned find(const char *name, BrNvmlDevice *device)
{
    for (BrNvmlDevice each = other; each <= instance; each++) {
        if (strcmp(name, each->uuid) == 0 || strcmp(name, each->pci) == 0) {
            *device = each;
            return BR_NVML_SUCCESS;
        }
    }
    return NOT_FOUND;
}

unsigned nvmlDeviceGetHandleByUUID(const char *uuid, BrNvmlDevice *device)
{
    return find(uuid, device);
}

unsigned nvmlDeviceGetHandleByPciBusId_v2(const char *pci, BrNvmlDevice *device)
{
    return find(pci, device);
}

unsigned nvmlDeviceGetDeviceHandleFromMigDeviceHandle(BrNvmlDevice device, BrNvmlDevice *parent)
{
    if (device != instance)
        return NOT_SUPPORTED;
    *parent = card;
    return BR_NVML_SUCCESS;
}

unsigned nvmlDeviceGetMigMode(BrNvmlDevice device, unsigned *mode, unsigned *pending)
{
    *pending = 0;
    return of_card(device, "mig", mode);
}

/* It moves in steps, as the real one does. */
unsigned nvmlDeviceGetTotalEnergyConsumption(BrNvmlDevice device, unsigned long long *millijoules)
{
    static unsigned long long total, last_ms;
    unsigned watts;
    if (of_card(device, "counted_w", &watts) != BR_NVML_SUCCESS)
        return NOT_SUPPORTED;
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    const unsigned long long ms = now.tv_sec * 1000ULL + now.tv_nsec / 1000000,
                             step_ms = ms - ms % COUNTER_STEP_MS;
    *millijoules = total += (step_ms - last_ms) * watts;
    last_ms = step_ms;
    return BR_NVML_SUCCESS;
}

unsigned nvmlDeviceGetFieldValues(BrNvmlDevice device, int count, BrNvmlField *fields)
{
    for (BrNvmlField *field = fields; field < fields + count; field++) {
        char name[BUFSIZ];
        snprintf(name, sizeof name, "field_%u", field->fieldId);
        unsigned number = 0;
        field->nvmlReturn =
            of_card(device, field->fieldId == BR_NVML_FI_DEV_POWER_INSTANT ? "instant_mw" : name, &number);
        /* The counts of ECC errors are the long ones. What the other half of a short one holds is undefined.
         */
        const int is_long = field->fieldId <= BR_NVML_FI_DEV_ECC_DBE_VOL_TOTAL;
        field->valueType = is_long ? BR_NVML_VALUE_TYPE_UNSIGNED_LONG_LONG : BR_NVML_VALUE_TYPE_UNSIGNED_INT;
        field->value.ullVal = is_long ? number : ~0ULL;
        if (!is_long)
            field->value.uiVal = number;
    }
    unsigned any;
    return of_card(device, "lost", &any) == BR_NVML_SUCCESS ? BR_NVML_ERROR_GPU_IS_LOST : BR_NVML_SUCCESS;
}

#define FROM_FILE(function, name)                                                                            \
    unsigned function(BrNvmlDevice device, unsigned *number)                                                 \
    {                                                                                                        \
        return of_card(device, name, number);                                                                \
    }
FROM_FILE(nvmlDeviceGetCurrPcieLinkGeneration, "generation")
FROM_FILE(nvmlDeviceGetCurrPcieLinkWidth, "width")
FROM_FILE(nvmlDeviceGetEnforcedPowerLimit, "limit_mw")
FROM_FILE(nvmlDeviceGetPowerManagementDefaultLimit, "default_limit_mw")

unsigned nvmlDeviceGetNvLinkState(BrNvmlDevice device, unsigned link, unsigned *active)
{
    unsigned links = 0, up = 0;
    of_card(device, "nvlinks", &links);
    of_card(device, "nvlinks_up", &up);
    *active = link < up;
    return link < links ? BR_NVML_SUCCESS : NOT_SUPPORTED;
}

unsigned nvmlDeviceGetPowerUsage(BrNvmlDevice device, unsigned *milliwatts)
{
    return of_card(device, "average_mw", milliwatts);
}

unsigned nvmlDeviceGetTemperature(BrNvmlDevice device, unsigned sensor, unsigned *degrees)
{
    misbehave();
    *degrees = 1;
    return sensor != BR_NVML_TEMPERATURE_GPU ? NOT_SUPPORTED
           : device == other                 ? BR_NVML_SUCCESS
                                             : of_card(device, "temperature_c", degrees);
}

unsigned nvmlDeviceGetClockInfo(BrNvmlDevice device, unsigned clock, unsigned *mhz)
{
    return of_card(device, clock == BR_NVML_CLOCK_SM ? "core_mhz" : "memory_mhz", mhz);
}

/* benchrun-kernels asks these. */
DECLARE(nvmlSystemGetDriverVersion, char *version, unsigned size)
DECLARE(nvmlDeviceGetMaxClockInfo, BrNvmlDevice device, unsigned clock, unsigned *mhz)

unsigned nvmlSystemGetDriverVersion(char *version, unsigned size)
{
    snprintf(version, size, "580.1");
    return BR_NVML_SUCCESS;
}

unsigned nvmlDeviceGetMaxClockInfo(BrNvmlDevice device, unsigned clock, unsigned *mhz)
{
    return of_card(device, clock == BR_NVML_CLOCK_SM ? "max_core_mhz" : "max_memory_mhz", mhz);
}

unsigned nvmlDeviceGetMaxPcieLinkGeneration(BrNvmlDevice device, unsigned *generation)
{
    return of_card(device, "max_generation", generation);
}

unsigned nvmlDeviceGetMaxPcieLinkWidth(BrNvmlDevice device, unsigned *lanes)
{
    return of_card(device, "max_lanes", lanes);
}

unsigned nvmlDeviceGetMemoryInfo_v2(BrNvmlDevice device, BrNvmlMemory *memory)
{
    unsigned used = 0;
    const unsigned status =
        device == instance ? get("instance_bytes", &used) : of_card(device, "bytes", &used);
    memory->used = used;
    return memory->version == BR_NVML_MEMORY_VERSION ? status : NOT_SUPPORTED;
}

/* Only under its older name, as in drivers before 535. */
unsigned nvmlDeviceGetCurrentClocksThrottleReasons(BrNvmlDevice device, unsigned long long *reasons)
{
    unsigned bits = 0;
    const unsigned status = of_card(device, "reasons", &bits);
    *reasons = bits;
    return status;
}

static void put(const char *name, unsigned number)
{
    char path[BUFSIZ];
    snprintf(path, sizeof path, "%s/%s", getenv("FAKE_NVML"), name);
    FILE *file = fopen(path, "w");
    if (file) {
        fprintf(file, "%u\n", number);
        fclose(file);
    }
}

static struct nvmlEventSet_st {
    BrNvmlDevice watched;
} event_set;

unsigned nvmlEventSetCreate(BrNvmlEventSet *set)
{
    *set = &event_set;
    return BR_NVML_SUCCESS;
}

unsigned nvmlDeviceRegisterEvents(BrNvmlDevice device, unsigned long long types, BrNvmlEventSet set)
{
    set->watched = types & BR_NVML_EVENT_XID ? device : NULL;
    return BR_NVML_SUCCESS;
}

/* The event in "xid" comes once. */
unsigned nvmlEventSetWait_v2(BrNvmlEventSet set, BrNvmlEvent *event, unsigned timeout_ms)
{
    unsigned xid = 0;
    of_card(set->watched, "xid", &xid);
    if (xid == 0) {
        usleep(timeout_ms * 1000);
        return TIMED_OUT;
    }
    put("xid", 0);
    *event = (BrNvmlEvent){.device = card, .eventType = BR_NVML_EVENT_XID, .eventData = xid};
    return BR_NVML_SUCCESS;
}

unsigned nvmlEventSetFree(BrNvmlEventSet set)
{
    set->watched = NULL;
    return BR_NVML_SUCCESS;
}

/* With "busy_readings", the load fades after that many. */
unsigned nvmlDeviceGetUtilizationRates(BrNvmlDevice device, BrNvmlUtilization *rates)
{
    unsigned left = 0;
    if (get("busy_readings", &left) == BR_NVML_SUCCESS && left > 0) {
        put("busy_readings", left - 1);
        if (left == 1)
            put("busy_percent", 0);
    }
    return of_card(device, "busy_percent", &rates->gpu);
}

/* The processes of either kind have the ids 1, 2, ... */
static unsigned list_processes(BrNvmlDevice device, const char *name, unsigned *count, BrNvmlProcess *list)
{
    const unsigned room = *count;
    if (of_card(device, name, count) != BR_NVML_SUCCESS)
        return NOT_SUPPORTED;
    for (unsigned i = 0; i < *count && i < room; i++)
        list[i] = (BrNvmlProcess){.pid = i + 1};
    return *count > room ? BR_NVML_ERROR_INSUFFICIENT_SIZE : BR_NVML_SUCCESS;
}

unsigned nvmlDeviceGetGraphicsRunningProcesses_v3(BrNvmlDevice device, unsigned *count, BrNvmlProcess *list)
{
    return list_processes(device, "drawing_processes", count, list);
}

unsigned nvmlDeviceGetComputeRunningProcesses_v3(BrNvmlDevice device, unsigned *count, BrNvmlProcess *list)
{
    return list_processes(device, "processes", count, list);
}
