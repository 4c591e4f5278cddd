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
    NOT_FOUND = 6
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
        field->valueType = BR_NVML_VALUE_TYPE_UNSIGNED_INT;
        field->nvmlReturn = field->fieldId == BR_NVML_FI_DEV_POWER_INSTANT
                                ? of_card(device, "instant_mw", &field->value.uiVal)
                                : NOT_SUPPORTED;
    }
    return BR_NVML_SUCCESS;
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
DECLARE(nvmlDeviceGetMaxPcieLinkGeneration, BrNvmlDevice device, unsigned *generation)
DECLARE(nvmlDeviceGetMaxPcieLinkWidth, BrNvmlDevice device, unsigned *lanes)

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
