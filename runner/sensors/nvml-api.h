/* The part of NVML that is used, so that building needs no NVIDIA header. All of it only reads. A test holds
 * these declarations against nvml.h. */
#pragma once

#define BR_NVML_LIBRARY "libnvidia-ml.so.1"

/* Each is NVML's constant of the same name without BR_. */
enum {
    BR_NVML_SUCCESS = 0,
    BR_NVML_ERROR_INSUFFICIENT_SIZE = 7,
    BR_NVML_ERROR_GPU_IS_LOST = 15,
    BR_NVML_CLOCK_SM = 1,
    BR_NVML_CLOCK_MEM = 2,
    BR_NVML_TEMPERATURE_GPU = 0,
    BR_NVML_DEVICE_MIG_ENABLE = 1,
    BR_NVML_FI_DEV_ECC_SBE_VOL_TOTAL = 3,
    BR_NVML_FI_DEV_ECC_DBE_VOL_TOTAL = 4,
    BR_NVML_FI_DEV_RETIRED_SBE = 29,
    BR_NVML_FI_DEV_RETIRED_DBE = 30,
    BR_NVML_FI_DEV_RETIRED_PENDING = 31,
    BR_NVML_FI_DEV_PCIE_REPLAY_COUNTER = 94,
    BR_NVML_FI_DEV_REMAPPED_COR = 142,
    BR_NVML_FI_DEV_REMAPPED_UNC = 143,
    BR_NVML_FI_DEV_REMAPPED_PENDING = 144,
    BR_NVML_FI_DEV_REMAPPED_FAILURE = 145,
    BR_NVML_FI_DEV_POWER_INSTANT = 186,
    BR_NVML_VALUE_TYPE_UNSIGNED_INT = 1,
    BR_NVML_VALUE_TYPE_UNSIGNED_LONG = 2,
    BR_NVML_VALUE_TYPE_UNSIGNED_LONG_LONG = 3,
};

enum {
    BR_NVML_EVENT_XID = 0x8,
    BR_NVML_MOST_NVLINKS = 36, /* more than any card has; the others give an error */
};

enum {
    BR_NVML_REASON_IDLE = 0x1,
    BR_NVML_REASON_SW_POWER_CAP = 0x4,
    BR_NVML_REASON_HW_SLOWDOWN = 0x8,
    BR_NVML_REASON_SW_THERMAL = 0x20,
    BR_NVML_REASON_HW_THERMAL = 0x40,
    BR_NVML_REASON_HW_POWER_BRAKE = 0x80,
};

typedef struct nvmlDevice_st *BrNvmlDevice;
typedef struct nvmlEventSet_st *BrNvmlEventSet;

typedef struct {
    BrNvmlDevice device;
    unsigned long long eventType, eventData;
    unsigned gpuInstanceId, computeInstanceId;
} BrNvmlEvent;

typedef struct {
    unsigned version;
    unsigned long long total, reserved, free, used;
} BrNvmlMemory;

#define BR_NVML_MEMORY_VERSION ((unsigned)sizeof(BrNvmlMemory) | 2U << 24)

typedef struct {
    unsigned gpu, memory;
} BrNvmlUtilization;

typedef struct {
    unsigned fieldId, scopeId;
    long long timestamp, latencyUsec;
    unsigned valueType, nvmlReturn;
    union {
        unsigned uiVal;
        unsigned long long ullVal;
    } value;
} BrNvmlField;

typedef struct {
    unsigned pid;
    unsigned long long usedGpuMemory;
    unsigned gpuInstanceId, computeInstanceId;
} BrNvmlProcess;

/* Name and parameters. Each returns an unsigned status. */
#define BR_NVML_FUNCTIONS(F)                                                                                 \
    F(nvmlInit_v2, void)                                                                                     \
    F(nvmlShutdown, void)                                                                                    \
    F(nvmlDeviceGetHandleByUUID, const char *, BrNvmlDevice *)                                               \
    F(nvmlDeviceGetHandleByPciBusId_v2, const char *, BrNvmlDevice *)                                        \
    F(nvmlDeviceGetDeviceHandleFromMigDeviceHandle, BrNvmlDevice, BrNvmlDevice *)                            \
    F(nvmlDeviceGetMigMode, BrNvmlDevice, unsigned *, unsigned *)                                            \
    F(nvmlDeviceGetTotalEnergyConsumption, BrNvmlDevice, unsigned long long *)                               \
    F(nvmlDeviceGetFieldValues, BrNvmlDevice, int, BrNvmlField *)                                            \
    F(nvmlDeviceGetPowerUsage, BrNvmlDevice, unsigned *)                                                     \
    F(nvmlDeviceGetTemperature, BrNvmlDevice, unsigned, unsigned *)                                          \
    F(nvmlDeviceGetClockInfo, BrNvmlDevice, unsigned, unsigned *)                                            \
    F(nvmlDeviceGetMemoryInfo_v2, BrNvmlDevice, BrNvmlMemory *)                                              \
    F(nvmlDeviceGetCurrentClocksEventReasons, BrNvmlDevice, unsigned long long *)                            \
    F(nvmlDeviceGetCurrentClocksThrottleReasons, BrNvmlDevice, unsigned long long *)                         \
    F(nvmlDeviceGetCurrPcieLinkGeneration, BrNvmlDevice, unsigned *)                                         \
    F(nvmlDeviceGetMaxPcieLinkGeneration, BrNvmlDevice, unsigned *)                                          \
    F(nvmlDeviceGetCurrPcieLinkWidth, BrNvmlDevice, unsigned *)                                              \
    F(nvmlDeviceGetMaxPcieLinkWidth, BrNvmlDevice, unsigned *)                                               \
    F(nvmlDeviceGetEnforcedPowerLimit, BrNvmlDevice, unsigned *)                                             \
    F(nvmlDeviceGetPowerManagementDefaultLimit, BrNvmlDevice, unsigned *)                                    \
    F(nvmlDeviceGetNvLinkState, BrNvmlDevice, unsigned, unsigned *)                                          \
    F(nvmlEventSetCreate, BrNvmlEventSet *)                                                                  \
    F(nvmlDeviceRegisterEvents, BrNvmlDevice, unsigned long long, BrNvmlEventSet)                            \
    F(nvmlEventSetWait_v2, BrNvmlEventSet, BrNvmlEvent *, unsigned)                                          \
    F(nvmlEventSetFree, BrNvmlEventSet)                                                                      \
    F(nvmlDeviceGetUtilizationRates, BrNvmlDevice, BrNvmlUtilization *)                                      \
    F(nvmlDeviceGetGraphicsRunningProcesses_v3, BrNvmlDevice, unsigned *, BrNvmlProcess *)                   \
    F(nvmlDeviceGetComputeRunningProcesses_v3, BrNvmlDevice, unsigned *, BrNvmlProcess *)
