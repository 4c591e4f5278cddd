/* NVIDIA's sensors, through the library that comes with its driver. */
#include <dlfcn.h>
#include <math.h>
#include <string.h>

#include "runner/sensors/nvml-probe.h"

/* From Ampere on, but for the A100, nvmlDeviceGetPowerUsage() gives the mean of the last second. */
#define AVERAGED_POWER_LAG_S 1.0
#define MILLI 1e-3

static double instant_watts(const BrNvml *nvml)
{
    BrNvmlField field = {.fieldId = BR_NVML_FI_DEV_POWER_INSTANT};
    return GOT(nvml, nvmlDeviceGetFieldValues, nvml->card, 1, &field) &&
                   field.nvmlReturn == BR_NVML_SUCCESS && field.valueType == BR_NVML_VALUE_TYPE_UNSIGNED_INT
               ? field.value.uiVal * MILLI
               : NAN;
}

static void read_power(const BrNvml *nvml, BrSample *sample)
{
    unsigned long long millijoules = 0;
    unsigned milliwatts = 0;
    if (GOT(nvml, nvmlDeviceGetTotalEnergyConsumption, nvml->card, &millijoules))
        sample->energy_j = (double)millijoules * MILLI;
    if (nvml->instant_power)
        sample->values[BR_CHANNEL_POWER_W] = instant_watts(nvml);
    else if (GOT(nvml, nvmlDeviceGetPowerUsage, nvml->card, &milliwatts))
        sample->values[BR_CHANNEL_POWER_W] = milliwatts * MILLI;
}

static guint read_throttle(const BrNvml *nvml)
{
    unsigned long long reasons = 0;
    if (!GOT(nvml, nvmlDeviceGetCurrentClocksEventReasons, nvml->card, &reasons) &&
        !GOT(nvml, nvmlDeviceGetCurrentClocksThrottleReasons, nvml->card, &reasons))
        return 0;
    if (reasons & BR_NVML_REASON_IDLE) /* whatever else it says, no work is held back */
        return 0;
    /* A hardware slowdown comes with its cause, where the card knows it. */
    const gboolean explained = (reasons & (BR_NVML_REASON_HW_THERMAL | BR_NVML_REASON_HW_POWER_BRAKE)) != 0;
    return (reasons & BR_NVML_REASON_SW_POWER_CAP ? BR_THROTTLE_POWER_CAP : 0) |
           (reasons & (BR_NVML_REASON_SW_THERMAL | BR_NVML_REASON_HW_THERMAL) ? BR_THROTTLE_THERMAL : 0) |
           (reasons & BR_NVML_REASON_HW_POWER_BRAKE ? BR_THROTTLE_POWER_BRAKE : 0) |
           (reasons & BR_NVML_REASON_HW_SLOWDOWN && !explained ? BR_THROTTLE_HARDWARE : 0);
}

/* A MIG instance runs at the card's clock and temperature, but the card's power is not its own. */
static void nvml_read(BrProbe *probe, BrSample *sample)
{
    const BrNvml *nvml = (BrNvml *)probe;
    if (nvml->own == nvml->card)
        read_power(nvml, sample);
    unsigned number = 0;
    if (GOT(nvml, nvmlDeviceGetTemperature, nvml->card, BR_NVML_TEMPERATURE_GPU, &number))
        sample->values[BR_CHANNEL_TEMPERATURE_C] = number;
    if (GOT(nvml, nvmlDeviceGetClockInfo, nvml->card, BR_NVML_CLOCK_SM, &number))
        sample->values[BR_CHANNEL_CORE_MHZ] = number;
    if (GOT(nvml, nvmlDeviceGetClockInfo, nvml->card, BR_NVML_CLOCK_MEM, &number))
        sample->values[BR_CHANNEL_MEMORY_MHZ] = number;
    BrNvmlMemory memory = {.version = BR_NVML_MEMORY_VERSION};
    if (nvml->own && GOT(nvml, nvmlDeviceGetMemoryInfo_v2, nvml->own, &memory))
        sample->values[BR_CHANNEL_MEMORY_USED_BYTES] = (double)memory.used;
    sample->throttle = read_throttle(nvml);
}

/* Display servers and browsers may hold a compute context beside their graphics one. They are left out here,
 * and show by their load when they work. */
static guint count_computing(const BrNvml *nvml)
{
    enum {
        MOST = 256
    };
    BrNvmlProcess computing[MOST], drawing[MOST];
    unsigned count = MOST, drawing_count = MOST;
    const unsigned status =
        STATUS(nvml, nvmlDeviceGetComputeRunningProcesses_v3, nvml->own, &count, computing);
    if (status != BR_NVML_SUCCESS || count == 0)
        return status == BR_NVML_ERROR_INSUFFICIENT_SIZE ? count : 0;
    if (!GOT(nvml, nvmlDeviceGetGraphicsRunningProcesses_v3, nvml->own, &drawing_count, drawing))
        return count;
    guint only_computing = 0;
    for (unsigned i = 0; i < count; i++) {
        gboolean draws = FALSE;
        for (unsigned other = 0; other < drawing_count; other++)
            draws |= drawing[other].pid == computing[i].pid;
        only_computing += !draws;
    }
    return only_computing;
}

static void nvml_read_usage(BrProbe *probe, BrDeviceUse *usage)
{
    const BrNvml *nvml = (BrNvml *)probe;
    usage->processes = nvml->own ? count_computing(nvml) : 0;
    BrNvmlUtilization rates = {0};
    if (nvml->own == nvml->card && GOT(nvml, nvmlDeviceGetUtilizationRates, nvml->card, &rates))
        usage->busy_percent = rates.gpu;
}

/* The library stays loaded: it may have threads of its own. */
static void nvml_free(BrProbe *probe)
{
    const BrNvml *nvml = (BrNvml *)probe;
    if (nvml->events)
        STATUS(nvml, nvmlEventSetFree, nvml->events);
    if (nvml->nvmlShutdown)
        nvml->nvmlShutdown();
    g_free(probe);
}

static BrNvmlDevice find_by_uuid(const BrNvml *nvml, const char *kind, const char *uuid)
{
    if (!uuid)
        return NULL;
    g_autofree char *name = g_strconcat(g_str_has_prefix(uuid, kind) ? "" : kind, uuid, NULL);
    BrNvmlDevice device = NULL;
    return g_str_has_prefix(name, kind) && GOT(nvml, nvmlDeviceGetHandleByUUID, name, &device) ? device
                                                                                               : NULL;
}

static gboolean find_device(BrNvml *nvml, const char *uuid, const char *pci)
{
    nvml->card = find_by_uuid(nvml, "GPU-", uuid);
    nvml->own = nvml->card ? nvml->card : find_by_uuid(nvml, "MIG-", uuid);
    BrNvmlDevice parent = NULL;
    if (nvml->own && GOT(nvml, nvmlDeviceGetDeviceHandleFromMigDeviceHandle, nvml->own, &parent) &&
        parent != nvml->own) {
        nvml->card = parent;
        return TRUE;
    }
    if (!nvml->card && !(pci && GOT(nvml, nvmlDeviceGetHandleByPciBusId_v2, pci, &nvml->card)))
        return FALSE;
    /* Some drivers give an instance the UUID of its card, and all give it the card's address. */
    unsigned mode = 0, pending = 0;
    const gboolean divided =
        GOT(nvml, nvmlDeviceGetMigMode, nvml->card, &mode, &pending) && mode == BR_NVML_DEVICE_MIG_ENABLE;
    nvml->own = divided ? NULL : nvml->card;
    return TRUE;
}

/* ISO C has no cast from the object pointer that dlsym() gives to a function pointer. */
static void look_up(void *library, const char *name, void *member)
{
    const void *address = dlsym(library, name);
    memcpy(member, (const void *)&address, sizeof address);
}

BrProbe *br_probe_open_nvml(const char *uuid, const char *pci)
{
    void *library = uuid || pci ? dlopen(BR_NVML_LIBRARY, RTLD_NOW | RTLD_LOCAL) : NULL;
    if (!library)
        return NULL;
    BrNvml *nvml = g_new0(BrNvml, 1);
    nvml->probe =
        (BrProbe){.source = "nvml", .read = nvml_read, .read_usage = nvml_read_usage, .free = nvml_free};
#define LOOK_UP(name, ...) look_up(library, #name, (void *)&nvml->name);
    BR_NVML_FUNCTIONS(LOOK_UP)
    if (!nvml->nvmlInit_v2 || nvml->nvmlInit_v2() != BR_NVML_SUCCESS || !find_device(nvml, uuid, pci)) {
        nvml_free(&nvml->probe);
        return NULL;
    }
    nvml->instant_power = instant_watts(nvml) > 0;
    nvml->probe.power_lag_s = nvml->instant_power ? 0 : AVERAGED_POWER_LAG_S;
    return &nvml->probe;
}
